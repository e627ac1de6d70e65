/// @file
/// Runs another program. No shell is involved, so an argument is never more than text.
#pragma once

#include <cstdio>
#include <memory>
#include <ordo/error.hpp>
#include <string>
#include <vector>

namespace ordo::detail {

struct ProgramOptions {
  /// Lets the program write to our standard error, for its progress, instead of collecting that.
  bool show_errors = false;
};

struct ProgramResult {
  int exit_code = 0;  ///< As a shell gives it: 128 plus the signal, if one ended the program.
  std::string output;
  std::string errors;
};

/// A program that has been started, with nothing on its standard input.
class Program {
 public:
  /// @param arguments the program, which is looked for on PATH, and then its arguments
  /// @param options where its standard error goes
  /// @throws FileError if it can't be started.
  explicit Program(std::vector<std::string> arguments, const ProgramOptions& options = {});
  /// Kills the program, unless wait() has seen it end.
  ~Program();

  void send_signal(int signal) const;
  /// Call it once. @throws FileError if it only now turns out that the program never started.
  ProgramResult wait();

 private:
  using Capture = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  std::string name_;
  Capture output_;
  Capture errors_;
  int process_ = 0;
};

inline ProgramResult run_program(const std::vector<std::string>& arguments,
                                 const ProgramOptions& options = {}) {
  return Program(arguments, options).wait();
}

}  // namespace ordo::detail
