#include "models.hpp"

#include <limits>
#include <ordo/detail/biases.hpp>
#include <ordo/detail/builtin_text.hpp>
#include <ordo/detail/check_length.hpp>
#include <ordo/detail/files.hpp>
#include <ordo/detail/hub.hpp>
#include <ordo/detail/message.hpp>
#include <ordo/detail/model_weights.hpp>
#include <ordo/detail/progress.hpp>
#include <ordo/detail/tokenizer_files.hpp>
#include <ordo/standard_schemes.hpp>

#include "learner.hpp"
#include "memory.hpp"

namespace ordo::workbench {

using detail::message;

SchemeRegistry all_schemes() {
  SchemeRegistry schemes = standard_schemes();
  schemes.add("mine", make_learners_scheme);
  return schemes;
}

NamedDecoder::NamedDecoder(const std::string& model)
    : folder_(detail::resolve_model(model)),
      description_(detail::describe_decoder(detail::read_config(folder_))) {}

void NamedDecoder::check_length(Index length) const {
  if (has_table()) detail::check_length(length, config().context - 1);
}

bool NamedDecoder::reads_text() const {
  return detail::has_tokenizer(folder_, config().vocabulary);
}

Decoder NamedDecoder::load(Index length) const {
  // Sizes that the tensors don't have are a fault of the config, and no lack of memory.
  const detail::SavedDecoder saved(folder_, description_);
  if (description_.scheme == "tupe") {
    const Index rows = detail::tupe_rows(config().scheme_setup(description_.options));
    saved.require("tupe.table.weight", {rows, config().width});
  }
  require_memory_to_run(config(), has_table(), length);
  return saved.load(all_schemes());
}

std::string chosen_text(const Arguments& arguments) {
  if (!arguments.given("--text")) return detail::builtin_text();
  const std::string& path = arguments.text("--text");
  std::string text = detail::read_text(path);
  if (text.empty()) throw FileError(message("'", path, "' is empty; give --text some text"));
  require_memory_to_encode(std::ssize(text));
  return text;
}

std::uint64_t chosen_seed(const Arguments& arguments) {
  return arguments.integer("--seed", 0, std::numeric_limits<std::uint32_t>::max());
}

Evaluation evaluate_with_progress(const Decoder& model, std::span<const Id> tokens, Index context) {
  constexpr double kBriefWork = 1e11;  // Tokens times parameters.
  const double work = static_cast<double>(tokens.size()) * count_parameters(model.parameters());
  if (work < kBriefWork) return evaluate(model, tokens, context);
  detail::Progress progress("evaluating", std::ssize(tokens) - 1);
  return evaluate(model, tokens, context, [&](Index done) { progress.update(done); });
}

}  // namespace ordo::workbench
