#include <ordo/detail/program.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "failure.hpp"

extern char** environ;

namespace ordo::detail {
namespace {

std::string contents(std::FILE* file) {
  std::fseek(file, 0, SEEK_END);
  std::string text(std::ftell(file), '\0');
  std::fseek(file, 0, SEEK_SET);
  text.resize(std::fread(text.data(), 1, text.size(), file));
  return text;
}

int wait_for(int process) {
  int status = 0;
  while (::waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

// Output goes to nameless files: unlike a pipe, a file never fills up and stalls the program.
Program::Program(std::vector<std::string> arguments, const ProgramOptions& options)
    : name_(arguments.at(0)),
      output_(std::tmpfile(), std::fclose),
      errors_(std::tmpfile(), std::fclose) {
  if (!output_ || !errors_) fail_to("collect the output of", name_);
  std::vector<char*> argv(arguments.size() + 1, nullptr);
  for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  ::posix_spawn_file_actions_adddup2(&actions, ::fileno(output_.get()), STDOUT_FILENO);
  if (!options.show_errors) {
    ::posix_spawn_file_actions_adddup2(&actions, ::fileno(errors_.get()), STDERR_FILENO);
  }
  const int error = ::posix_spawnp(&process_, argv[0], &actions, nullptr, argv.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail_to("run", name_, {error, std::generic_category()});
}

Program::~Program() {
  if (process_ == 0) return;
  send_signal(SIGKILL);
  wait_for(process_);
}

void Program::send_signal(int signal) const {
  if (process_ != 0) ::kill(process_, signal);
}

ProgramResult Program::wait() {
  const int exit_code = wait_for(process_);
  process_ = 0;
  ProgramResult result{exit_code, contents(output_.get()), contents(errors_.get())};
  // POSIX lets posix_spawn report a missing program in this way too, and under qemu-user it does.
  if (exit_code == 127 && result.output.empty() && result.errors.empty()) {
    fail_to("run", name_, std::make_error_code(std::errc::no_such_file_or_directory));
  }
  return result;
}

}  // namespace ordo::detail
