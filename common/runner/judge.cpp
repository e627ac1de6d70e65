#include "judge.hpp"

#include <algorithm>

#include "diagnosis.hpp"

namespace ordo::runner {
namespace {

#ifdef ORDO_SANITIZE
constexpr bool kKitsAreSanitized = true;
#else
constexpr bool kKitsAreSanitized = false;
#endif

constexpr const char* kSanitizers = "-fsanitize=address,undefined";

}  // namespace

Judge::Judge(const Course& course, JudgeOptions options)
    : course_(course), options_(std::move(options)) {
  options_.compiler.seconds = std::max(options_.compiler.seconds, options_.check.seconds);
  // AddressSanitizer reserves terabytes that it never uses, so it has to keep the limit itself.
  if (options_.sanitize || kKitsAreSanitized) options_.check.memory_bytes = 0;
  if (options_.sanitize) {
    extend(options_.flags, {kSanitizers, "-fno-sanitize-recover=all", "-g", "-O1", "-UNDEBUG",
                            "-fno-omit-frame-pointer", "-D_GLIBCXX_ASSERTIONS"});
  }
}

void Judge::prepare(const Selection& exercises) const {
  Strings targets;
  for (const Exercise* exercise : exercises) {
    if (exercise->runs_here()) extend(targets, exercise->kit.targets);
  }
  if (options_.sanitize) targets.emplace_back("unpooled_storage");
  course_.build(targets);
}

Outcome Judge::check(const Exercise& exercise, const std::string& source) const {
  if (!exercise.runs_here()) return skipped_outcome(exercise.lacks());
  if (!is_file(source)) return missing_outcome(source);
  if (exercise.kit.objects.empty()) return {State::kFailing, "it has no test", Cause::kBuild};

  const TemporaryFolder scratch;
  const Finished compiler = compile(exercise, source, "answer.o", scratch);
  if (!compiler.succeeded()) return diagnose_compiler(compiler, options_.compiler);
  const Finished linker = link({"answer.o"}, exercise.kit, scratch);
  if (!linker.succeeded()) return diagnose_linker(linker);

  Outcome outcome = run_check(source, scratch);
  if (outcome.state == State::kFailing) outcome.message += describe_warnings(compiler);
  return outcome;
}

Finished Judge::compile(const Exercise& exercise, const std::string& source,
                        const std::string& object, const TemporaryFolder& scratch) const {
  Strings arguments = exercise.flags;
  extend(arguments, options_.flags);
  // A missing return would otherwise show up as a baffling crash.
  extend(arguments, {"-Werror=return-type", "-c", source, "-o", object});
  return run_compiler(course_.launcher, arguments, scratch);
}

Finished Judge::link(const Strings& objects, const Kit& kit, const TemporaryFolder& scratch) const {
  Strings arguments = objects;
  extend(arguments, kit.objects);
  extend(arguments, kit.libraries);
  extend(arguments, {"-o", "program"});
  if (options_.sanitize) {
    std::replace(arguments.begin(), arguments.end(), course_.pooled_storage,
                 course_.unpooled_storage);
    arguments.emplace_back(kSanitizers);
  }
  return run_compiler({}, arguments, scratch);
}

Finished Judge::run_compiler(const Strings& launcher, const Strings& arguments,
                             const TemporaryFolder& scratch) const {
  // The diagnosis looks for English words, and a killed compiler leaves its temporary files.
  Strings command{"env", "LC_ALL=C", "TMPDIR=" + scratch.path()};
  extend(command, launcher);
  extend(command, course_.compiler);
  extend(command, arguments);
  return run_limited(command, scratch.path(), options_.compiler);
}

Outcome Judge::run_check(const std::string& source, const TemporaryFolder& scratch) const {
  // Two threads on every machine, so that a result doesn't depend on who runs the check.
  Strings command{"env", "OMP_NUM_THREADS=2", "OMP_WAIT_POLICY=passive",
                  "TMPDIR=" + scratch.path()};
  command.emplace_back("UBSAN_OPTIONS=print_stacktrace=1");
  command.emplace_back(
      "ASAN_OPTIONS=detect_leaks=0:hard_rss_limit_mb=2048:handle_abort=2:handle_segv=2");
  extend(command, course_.emulator);
  extend(command, {"./program", "--reporters=check", "--out=report", "--abort-after=1"});
  const Finished check = run_limited(command, scratch.path(), options_.check);
  const std::string report = is_file(scratch / "report") ? read_file(scratch / "report") : "";
  return diagnose_check(check, report, source, options_.check);
}

}  // namespace ordo::runner
