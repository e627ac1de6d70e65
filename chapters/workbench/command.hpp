/// @file
/// What a command of the workbench is. To add one, write its file and list it in commands.hpp.
#pragma once

#include <map>
#include <ordo/detail/json.hpp>
#include <ordo/ids.hpp>
#include <string>
#include <vector>

namespace ordo::workbench {

using detail::Json;

struct Flag {
  std::string name;   ///< `--steps`, or `MODEL` for a required positional argument.
  std::string value;  ///< The placeholder in the help, such as `N`; empty for a switch.
  std::string help;
  std::string fallback{};  ///< The value when the flag is not given.
};

/// The flags of one call. A getter throws InvalidArgument, naming the flag, for a bad value.
class Arguments {
 public:
  /// The bound of a size or a count, so that the product of two can't overflow.
  static constexpr Index kLargestSize = 1'000'000'000;

  void set(const std::string& flag, const std::string& value, bool given);

  bool has(const std::string& flag) const { return values_.contains(flag); }
  bool given(const std::string& flag) const { return values_.at(flag).given; }
  const std::string& text(const std::string& flag) const { return values_.at(flag).text; }
  Index integer(const std::string& flag, Index least = 1, Index most = kLargestSize) const;
  /// Finite, and not negative.
  double number(const std::string& flag) const;
  /// What stands between the commas, empty items included.
  std::vector<std::string> list(const std::string& flag) const;
  /// A list such as `1,2,3`, of ids below `vocabulary`.
  std::vector<Id> ids(const std::string& flag, Index vocabulary) const;
  /// @throws InvalidArgument if both flags are given.
  void refuse_together(const std::string& first, const std::string& second) const;

  /// Writes for a person: to standard output, or with `--json` to standard error.
  void say(const std::string& words) const;

 private:
  struct Value {
    std::string text;
    bool given;
  };
  std::map<std::string, Value> values_;
};

struct Command {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Flag> flags;  ///< Every command also gets `--json`, `--threads` and `--help`.
  /// Returns the object that `--json` prints. An Error becomes its sentence and exit code 2.
  Json (*run)(const Arguments& arguments);
};

/// `text` as valid UTF-8 with no control character that a terminal would obey.
std::string printable(const std::string& text);

/// `word` as it must be typed to a shell, for the commands that a message suggests.
std::string shell_word(const std::string& word);

}  // namespace ordo::workbench
