#include "process.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <ordo/error.hpp>
#include <thread>

#include "paths.hpp"

namespace ordo::runner {
namespace {

constexpr int kCannotStart = 127;
std::atomic<int> interruption = 0;

std::vector<char*> to_argv(const Strings& command) {
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (const std::string& argument : command) argv.push_back(const_cast<char*>(argument.c_str()));
  argv.push_back(nullptr);
  return argv;
}

[[noreturn]] void fail_to_start(const Strings& command) {
  throw Error(message("Can't start ", command.front(), ": ", strerror(errno), "."));
}

/// `prepare` runs in the child, where it must not allocate: another thread may hold the heap's
/// lock.
pid_t start(const Strings& command, const std::function<void()>& prepare) {
  const std::vector<char*> argv = to_argv(command);
  const pid_t child = fork();
  if (child < 0) fail_to_start(command);
  if (child > 0) return child;
  prepare();
  execvp(argv[0], argv.data());
  _exit(kCannotStart);
}

void set_limit(int resource, rlim_t most) {
  const rlimit limit{most, most};
  setrlimit(resource, &limit);
}

void confine(const char* folder, const char* log, const Limits& limits) {
  setpgid(0, 0);
  const int input = open("/dev/null", O_RDONLY);
  const int output = open(log, O_WRONLY | O_CREAT | O_APPEND, 0666);
  if (input < 0 || output < 0 || chdir(folder) != 0) _exit(kCannotStart);
  dup2(input, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  set_limit(RLIMIT_CORE, 0);
  // Ends an endless loop even if the runner is killed before it can.
  set_limit(RLIMIT_CPU, static_cast<rlim_t>(8 * limits.seconds) + 1);
  if (limits.memory_bytes > 0) set_limit(RLIMIT_DATA, limits.memory_bytes);
}

std::size_t size_of(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? status.st_size : 0;
}

/// Kills a child and whatever it started, however the wait for it ends.
struct ProcessGroup {
  pid_t leader;
  ~ProcessGroup() {
    kill(-leader, SIGKILL);
    waitpid(leader, nullptr, 0);
  }
};

Finished wait_within(pid_t child, const std::string& log, const Limits& limits) {
  setpgid(child, child);  // The child does so too; whichever is first, the group exists from here.
  const ProcessGroup group{child};
  const auto started = std::chrono::steady_clock::now();
  for (;;) {
    int status = 0;
    const bool ended = waitpid(child, &status, WNOHANG) == child;
    if (size_of(log) > limits.output_bytes) return {Ending::kFlooded};
    if (ended && WIFSIGNALED(status)) return {Ending::kCrashed, WTERMSIG(status)};
    if (ended) return {Ending::kExited, WEXITSTATUS(status)};
    const std::chrono::duration<double> waited = std::chrono::steady_clock::now() - started;
    if (waited.count() > limits.seconds) return {Ending::kTimedOut};
    pause_for(5);
  }
}

}  // namespace

Finished run_limited(const Strings& command, const std::string& folder, const Limits& limits) {
  const std::string log = folder + "/output.txt";
  const pid_t child = start(command, [&] { confine(folder.c_str(), log.c_str(), limits); });
  Finished finished = wait_within(child, log, limits);
  if (is_file(log)) {
    finished.output.resize(std::min(size_of(log), limits.output_bytes));
    detail::File::open(log).read_at(0, std::as_writable_bytes(std::span(finished.output)));
    remove_path(log);
  }
  return finished;
}

bool run_attached(const Strings& command) {
  int status = 0;
  const pid_t child = start(command, [] {});
  const bool ended = waitpid(child, &status, 0) == child;
  pause_for(0);
  return ended && status == 0;
}

void become(const Strings& command) {
  std::fflush(nullptr);
  const std::vector<char*> argv = to_argv(command);
  execvp(argv[0], argv.data());
  fail_to_start(command);
}

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto work = [&] {
    try {
      for (std::size_t index = next++; index < count && !failed; index = next++) task(index);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  std::vector<std::thread> others;
  const std::size_t workers = std::min<std::size_t>(count, std::thread::hardware_concurrency());
  while (others.size() + 1 < workers) others.emplace_back(work);
  work();
  for (std::thread& other : others) other.join();
  if (failure) std::rethrow_exception(failure);
}

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    const auto before = std::signal(signal, [](int caught) { interruption = caught; });
    if (before == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
  }
}

void pause_for(int milliseconds) {
  std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
  if (interruption != 0) throw Interrupted{interruption};
}

}  // namespace ordo::runner
