// `verify`, for authors: each exercise is whole, and its check tells right answers from wrong ones.
#include <ordo/error.hpp>

#include "commands.hpp"
#include "wrong_answers.hpp"

namespace ordo::runner {
namespace {

constexpr std::size_t kFewest = 2;           // Hints, and wrong answers.
constexpr Limits kGenerous{.seconds = 120};  // Other tests are running at the same time.

/// One file to put through an exercise's check, and what must come of it.
struct Trial {
  const Exercise* exercise;
  std::string name;
  std::string source;
  State expected;
  Strings says{};
  Outcome outcome{};
};

std::string test_file(const Course& course, const Exercise& exercise) {
  return message(course.root, "/tests/", exercise.id, "_test.cpp");
}

std::string wrong_file(const Course& course, const Exercise& exercise) {
  return message(course.root, "/tests/", exercise.chapter, "/wrong/", exercise.stem, ".txt");
}

Strings faults_in_files(const Course& course, const Exercise& exercise, bool allow_edits) {
  Strings files{course.solution_file(exercise), course.stub_file(exercise),
                test_file(course, exercise), wrong_file(course, exercise)};
  if (!allow_edits) extend(files, {course.learner_file(exercise), course.tasks_file(exercise)});
  Strings faults;
  for (const std::string& file : files) {
    if (!is_file(file)) faults.push_back(file + " is missing");
  }
  if (!faults.empty() || allow_edits) return faults;
  if (!course.is_untouched(exercise)) {
    faults.push_back(course.learner_file(exercise) + " differs from " + course.stub_file(exercise));
  }
  if (read_hints(course, exercise).size() < kFewest) {
    faults.push_back(message(course.tasks_file(exercise), " needs a section '## ", exercise.stem,
                             "' with two or more hints"));
  }
  return faults;
}

/// The starting file, the solution and each wrong answer.
std::vector<Trial> plan_trials(const Course& course, const Exercise& exercise) {
  const std::string solution = course.solution_file(exercise);
  const auto answers =
      parse_wrong_answers(read_text(wrong_file(course, exercise)), read_text(solution));
  if (answers.size() < kFewest) throw InvalidArgument("it needs two or more wrong answers");

  const State start = exercise.kind == "bug" ? State::kFailing : State::kTodo;
  std::vector<Trial> trials{{&exercise, "the starting file", course.stub_file(exercise), start},
                            {&exercise, "the solution", solution, State::kPassed}};
  for (const WrongAnswer& answer : answers) {
    // The file stays, for an author to read.
    const std::string source =
        message(course.build_folder, "/wrong/", exercise.id, "_", trials.size() - 1, ".cpp");
    write_file(source, answer.code);
    trials.push_back(
        {&exercise, "wrong answer '" + answer.name + "'", source, State::kFailing, answer.says});
  }
  return trials;
}

/// Empty if the trial went as it must.
std::string fault_in(const Trial& trial) {
  const Outcome& outcome = trial.outcome;
  if (outcome.state == State::kSkipped) return "";
  if (outcome.cause == Cause::kBuild) return "must compile, link and be tested";
  if (outcome.state != trial.expected) {
    return message("must be ", name_of(trial.expected), ", but is ", name_of(outcome.state));
  }
  for (const std::string& words : trial.says) {
    if (!contains(outcome.message, words)) return "must be told '" + words + "'";
  }
  return "";
}

/// Clang refuses a precompiled header once the system's headers have been upgraded.
bool is_usable(const Course& course, const Exercise& exercise, const std::string& header) {
  const TemporaryFolder scratch;
  write_file(scratch / "empty.cpp", "");
  const Judge judge(course, {.check = kGenerous, .flags = {"-O0", "-include", header}});
  return judge.compile(exercise, scratch / "empty.cpp", "empty.o", scratch).succeeded();
}

/// A header of the standard headers that take most of an answer's compile time, precompiled once
/// for each compiler and set of flags, which its first line names.
std::string precompile_standard_headers(const Course& course, const Exercise& exercise) {
  std::string header = course.build_folder + "/wrong/standard.hpp";
  std::string text = message("// ", last_saved(course.compiler.front()));
  for (const std::string& flag : course.compiler) text += " " + flag;
  for (const std::string& flag : exercise.flags) text += flag.starts_with("-I") ? "" : " " + flag;
  for (const char* name : {"algorithm", "array", "cmath", "functional", "memory", "numeric",
                           "optional", "span", "stdexcept", "string", "vector"}) {
    text += message("\n#include <", name, ">");
  }
  make_folders_above(header);
  detail::File lock = detail::File::create(header + ".lock");
  lock.lock();
  const bool is_kept = is_file(header) && is_file(header + ".gch") && read_file(header) == text;
  if (is_kept && is_usable(course, exercise, header)) return header;
  remove_path(header + ".gch");
  write_file(header, text);
  const TemporaryFolder scratch;
  const Judge judge(course, {.check = kGenerous, .flags = {"-O0", "-x", "c++-header"}});
  const Finished compiler = judge.compile(exercise, header, "standard.gch", scratch);
  if (compiler.ending == Ending::kTimedOut) {
    throw Error(message("The compiler was still precompiling ", header, " after ",
                        kGenerous.seconds, " s; try again when the machine is less busy."));
  }
  if (!compiler.succeeded()) throw Error("Can't precompile " + header + ":\n" + compiler.output);
  move_file(scratch / "standard.gch", header + ".gch");
  return header;
}

void run_trials(const Course& course, const Selection& exercises, std::vector<Trial>& trials) {
  if (trials.empty()) return;
  const Judge exact(course, {.check = kGenerous});
  exact.prepare(exercises);
  const std::string header = precompile_standard_headers(course, *exercises.front());
  const Judge quick(course, {.check = kGenerous, .flags = {"-O0", "-include", header}});
  in_parallel(trials.size(), [&](std::size_t index) {
    Trial& trial = trials[index];
    // What a learner sees is compiled as their file will be, with no header that it doesn't name.
    const bool is_shown = trial.source == course.stub_file(*trial.exercise) ||
                          trial.source == course.solution_file(*trial.exercise);
    trial.outcome = (is_shown ? exact : quick).check(*trial.exercise, trial.source);
  });
}

Outcome conclude(const Exercise& exercise, Strings notes, const std::vector<Trial>& trials,
                 bool verbose) {
  bool sound = notes.empty();
  int wrong_answers = -2;
  for (const Trial& trial : trials) {
    if (trial.exercise != &exercise) continue;
    ++wrong_answers;
    const std::string fault = fault_in(trial);
    sound = sound && fault.empty();
    if (fault.empty() && !verbose) continue;
    notes.push_back(trim(trim(trial.name + " " + fault) + "\n" + indent(trial.outcome.message)));
  }
  if (sound && !exercise.runs_here()) return skipped_outcome(exercise.lacks());
  notes.insert(notes.begin(), sound ? message(wrong_answers, " wrong answers") : "not yet sound");
  return {sound ? State::kPassed : State::kFailing, shorten_paths(join(notes, "\n"))};
}

}  // namespace

bool verify(const Course& course, const VerifyRequest& request, const Printer& out) {
  const Selection exercises = course.select(request.names);
  std::vector<Strings> faults;
  std::vector<Trial> trials;
  for (const Exercise* exercise : exercises) {
    faults.push_back(faults_in_files(course, *exercise, request.allow_edits));
    try {
      for (Trial& trial : plan_trials(course, *exercise)) trials.push_back(std::move(trial));
    } catch (const Error& error) {
      if (faults.back().empty()) faults.back().emplace_back(error.what());
    }
  }
  if (request.files_only) {
    for (Trial& trial : trials) trial.outcome.state = State::kSkipped;
  } else {
    run_trials(course, exercises, trials);
  }

  bool sound = true;
  for (std::size_t index = 0; index < exercises.size(); ++index) {
    const Outcome outcome = conclude(*exercises[index], faults[index], trials, request.verbose);
    out.result(exercises[index]->id, outcome);
    sound = sound && is_done(outcome.state);
  }
  return sound;
}

}  // namespace ordo::runner
