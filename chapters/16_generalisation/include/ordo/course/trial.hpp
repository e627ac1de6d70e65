/// @file
/// One run of the bake-off: one scheme, on one task, from one seed.
#pragma once

#include <ordo/course/tasks.hpp>
#include <ordo/course/tiny.hpp>

namespace ordo::course {

// [task_recipe]
/// The decoder for copy, reverse and addition. A table gets rows enough for the longest test.
constexpr DecoderConfig kTaskConfig{
    .vocabulary = kTaskVocabulary, .layers = 3, .heads = 4, .width = 48};
constexpr Index kTaskBatch = 32;

/// The longest numbers in training. The tests go to twice that.
constexpr Index trained_digits(Task task) {
  return task == Task::addition ? 4 : 8;
}
// [task_recipe]

/// How many tokens a text model is asked to read.
constexpr Index kLongText = 4 * kTinyConfig.context;

/// All that decides a run's result.
struct Trial {
  Task task;
  std::string scheme;
  std::uint64_t seed;
  Index steps;

  /// Each lengthening of a text model is also fine-tuned, for this many steps.
  Index tuning_steps() const { return (steps + 17) / 18; }
};

/// What was measured on a trained model, or on a lengthening of it.
struct Curve {
  std::string method;  ///< kUnchanged, or that of a Lengthening.
  bool tuned;
  /// For text the loss by position, as far as the model reads. Otherwise the accuracy by length.
  std::vector<double> values;
};

/// Trains a model and tests it. The first curve is the unchanged, untuned one.
std::vector<Curve> run_trial(const Trial& trial, const SchemeRegistry& schemes);

/// The curves that `folder` holds for this trial, if it has them.
/// @throws FileError if the file is damaged, or of a newer format.
std::optional<std::vector<Curve>> read_trial(const std::string& folder, const Trial& trial);
void write_trial(const std::string& folder, const Trial& trial, const std::vector<Curve>& curves);

}  // namespace ordo::course
