#include "progress.hpp"

#include <algorithm>
#include <ordo/detail/json.hpp>

#include "paths.hpp"

namespace ordo::runner {
namespace {

using detail::Json;

constexpr int kFormatVersion = 1;

std::string progress_file(const Course& course) {
  return course.workspace + "/.ordo/progress.json";
}

Json to_json(const Progress& progress) {
  Json records = Json::object();
  for (const auto& [id, record] : progress.records) {
    records.set(id, Json::object({{"fingerprint", record.fingerprint},
                                  {"state", name_of(record.outcome.state)},
                                  {"message", record.outcome.message},
                                  {"hints_seen", record.hints_seen}}));
  }
  return Json::object(
      {{"format_version", kFormatVersion}, {"current", progress.current}, {"exercises", records}});
}

Record to_record(const Json& json) {
  const Json& name = json.at("state");
  const auto* state = std::find(kStateNames.begin(), kStateNames.end(), name.as_string());
  if (state == kStateNames.end()) name.reject("is no state");
  return {json.at("fingerprint").as_string(),
          {static_cast<State>(state - kStateNames.begin()), json.at("message").as_string()},
          static_cast<int>(json.at("hints_seen").as_integer())};
}

}  // namespace

Progress Progress::load(const Course& course) {
  const std::string file = progress_file(course);
  if (!path_exists(file)) return {};
  const std::string text = read_file(file);
  try {
    const Json json = Json::parse(text, file);
    if (json.at("format_version").as_integer() > kFormatVersion) {
      throw Error(shorten_paths(file) + " is from a newer Ordo; update the course to read it.");
    }
    Progress progress{.current = json.at("current").as_string()};
    const Json& records = json.at("exercises");
    for (const std::string& id : records.keys()) progress.records[id] = to_record(records.at(id));
    return progress;
  } catch (const FileError&) {
    throw FileError(shorten_paths(file) +
                    " is damaged; delete it, and ./ordo check --all will rebuild it.");
  }
}

void Progress::update(const Course& course, const std::function<void(Progress&)>& change) {
  const std::string lock_file = course.workspace + "/.ordo/lock";
  make_folders_above(lock_file);
  detail::File lock = detail::File::create(lock_file);
  lock.lock();
  Progress progress = load(course);
  change(progress);
  write_file(progress_file(course), to_json(progress).dump(2) + "\n");
}

Outcome Progress::last_known(const Course& course, const Exercise& exercise) const {
  if (!exercise.runs_here()) return skipped_outcome(exercise.lacks());
  const std::string file = course.learner_file(exercise);
  const std::string now = fingerprint(file);
  if (now.empty()) return missing_outcome(file);
  const auto found = records.find(exercise.id);
  if (found != records.end() && found->second.fingerprint == now) return found->second.outcome;
  if (course.is_untouched(exercise)) return {State::kTodo, "not started"};
  return {State::kTodo, "changed, and not yet checked"};
}

const Exercise* Progress::next(const Course& course) const {
  const Exercise* earliest = nullptr;
  bool reached = false;
  for (const Exercise& exercise : course.exercises) {
    reached = reached || exercise.id == current;
    if (is_done(last_known(course, exercise).state)) continue;
    if (reached) return &exercise;
    if (earliest == nullptr) earliest = &exercise;
  }
  return earliest;
}

}  // namespace ordo::runner
