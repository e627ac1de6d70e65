#include <ordo/course/trial.hpp>

#include <ordo/course/lengthening.hpp>

namespace ordo::course {
namespace {

std::vector<double> loss_by_position(const Decoder& model) {
  const std::span<const Id> text = tiny_text().held_out.first(256 * kLongText + 1);
  return evaluate_as_far_as_it_reads(model, text, kLongText).loss_by_position;
}

std::vector<Curve> run_text(const Trial& trial, const SchemeRegistry& schemes) {
  const Decoder model = tiny_decoder(trial.scheme, trial.seed, {}, schemes);
  train_tiny(model, trial.seed, trial.steps);

  std::vector<Curve> curves{{kUnchanged, false, loss_by_position(model)}};
  const auto add_tuned = [&](const std::string& method, const Decoder& longer) {
    fine_tune_tiny(longer, trial.seed, trial.tuning_steps(), kLongText);
    curves.push_back({method, true, loss_by_position(longer)});
  };
  for (const auto& [method, apply] : lengthenings_of(trial.scheme)) {
    const Decoder longer = apply(model, kLongText, trial.seed);
    curves.push_back({method, false, loss_by_position(longer)});
    add_tuned(method, longer);
  }
  // Last, because it changes the model that the others start from.
  if (std::ssize(curves[0].values) == kLongText) add_tuned(kUnchanged, model);
  return curves;
}

std::vector<Curve> run_task(const Trial& trial, const SchemeRegistry& schemes) {
  const Task task = trial.task;
  const Index digits = trained_digits(task);
  const Schedule schedule{trial.steps, task == Task::addition ? 1e-3F : 2e-3F, trial.steps / 12};
  // [run_task]
  DecoderConfig config = kTaskConfig;
  config.context = task_context(task, 2 * digits);
  Random for_scheme(~trial.seed), for_model(trial.seed);
  const Decoder model(config, schemes.make(trial.scheme, config.scheme_setup(), for_scheme),
                      for_model);

  const auto batches = [=](Random& random) {
    return task_batch(task, kTaskBatch, 1, digits, random);
  };
  Trainer(model, batches, {.schedule = schedule, .seed = trial.seed}).run();
  std::vector<Curve> curves{{kUnchanged, false, accuracy_by_length(model, task, 2 * digits)}};
  // [run_task]

  // A table already has its longer form here, with spare rows. T5's spare buckets can be filled.
  if (trial.scheme == "t5") {
    const Decoder filled = with_filled_buckets(model, task_context(task, digits), config.context);
    curves.push_back({kFilled, false, accuracy_by_length(filled, task, 2 * digits)});
  }
  return curves;
}

}  // namespace

std::vector<Curve> run_trial(const Trial& trial, const SchemeRegistry& schemes) {
  return trial.task == Task::text ? run_text(trial, schemes) : run_task(trial, schemes);
}

}  // namespace ordo::course
