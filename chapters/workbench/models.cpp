#include "models.hpp"

#include <limits>
#include <ordo/detail/check_length.hpp>
#include <ordo/detail/files.hpp>
#include <ordo/detail/hub.hpp>
#include <ordo/detail/message.hpp>
#include <ordo/detail/model_weights.hpp>
#include <ordo/detail/packed_formats.hpp>
#include <ordo/detail/packed_loading.hpp>
#include <ordo/detail/progress.hpp>
#include <ordo/detail/tokenizer_files.hpp>
#include <ordo/standard_schemes.hpp>

#include "learner.hpp"
#include "memory.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace ordo::workbench {

using detail::message;

SchemeRegistry all_schemes() {
  SchemeRegistry schemes = standard_schemes();
  schemes.add("mine", make_learners_scheme);
  return schemes;
}

NamedDecoder::NamedDecoder(const std::string& model)
    : folder_(detail::resolve_model(model,
                                    [](const std::string& with_config) {
                                      detail::describe_decoder(detail::read_config(with_config),
                                                               modern_parts());
                                    })),
      description_(detail::describe_decoder(detail::read_config(folder_), modern_parts())) {}

void NamedDecoder::check_length(Index length) const {
  if (has_table()) detail::check_length(length, config().context - 1);
}

Decoder NamedDecoder::load(Index length) const {
  // Sizes that the tensors don't have are a fault of the config, and no lack of memory.
  const detail::SavedDecoder saved(folder_, description_, all_schemes());
  require_memory_to_run(config(), has_table(), length);
  return saved.load();
}

Decoder NamedDecoder::load_to_run(const Arguments& arguments, Index length) const {
  const std::optional<WeightFormat> format = chosen_weights(arguments, folder_);
  if (!format) return load(length);
  const detail::SavedDecoder saved(folder_, description_, all_schemes());
  require_memory_to_run(config(), has_table(), length, detail::bytes_per_weight(*format));
#ifdef __GLIBC__
  malloc_trim(0);  // Parsing a tokenizer leaves megabytes of holes, and weights aren't on the heap.
#endif
  const detail::PackedLoading packing(detail::packer(*format));
  return saved.load();
}

std::optional<Tokenizer> NamedDecoder::tokenizer_if_any() const {
  if (!detail::has_tokenizer(folder_, config().vocabulary)) return {};
  try {
    return tokenizer();
  } catch (const FileError& error) {
    warn(message("Showing ids, since the tokenizer can't be used: ", error.what()));
    return {};
  }
}

std::vector<Id> NamedDecoder::end_tokens() const {
  constexpr const char* kKey = "eos_token_id";
  const std::string generation = detail::current_file(folder_, "generation_config.json");
  const Json settings = detail::path_exists(generation) ? Json::read(generation) : Json::object();
  const Json& source = description_.source;
  // transformers may leave out a family's default, but not a null.
  const bool is_ours = source.at("model_type").as_string().starts_with("ordo");
  const Json named = settings.get(
      kKey, is_ours ? source.get(kKey, {}) : detail::network_of(source).end_token.read(source));
  if (named.is_null()) return {};
  std::vector<Index> ids = named.is_array() ? named.as_integers() : std::vector{named.as_integer()};
  std::erase_if(ids, [&](Index id) { return id < 0 || id >= config().vocabulary; });
  return {ids.begin(), ids.end()};
}

Flag weights_flag() {
  return {"--weights", "KIND",
          "f32, bf16 or int8; narrower is quicker (default: as stored, which loses nothing)"};
}

std::optional<WeightFormat> chosen_weights(const Arguments& arguments, const std::string& folder) {
  const std::string name =
      arguments.given("--weights") ? arguments.choice("--weights", {"f32", "bf16", "int8"}) : "";
  if (runs_with_mine()) {
    if (name.empty() || name == "f32") return {};
    warn(
        message("Using f32, not ", name, ": with --mine your own code runs, and it takes floats."));
    return {};
  }
  if (name.empty()) return detail::lossless_format(folder);
  return name == "f32"    ? WeightFormat::f32
         : name == "bf16" ? WeightFormat::bf16
                          : WeightFormat::int8;
}

std::uint64_t chosen_seed(const Arguments& arguments) {
  return arguments.integer("--seed", 0, std::numeric_limits<std::uint32_t>::max());
}

Evaluation evaluate_with_progress(const Decoder& model, std::span<const Id> tokens, Index context) {
  constexpr double kBriefWork = 1e11;  // Tokens times parameters.
  const double work = static_cast<double>(tokens.size()) * weight_count(model.config());
  if (work < kBriefWork) return evaluate(model, tokens, context);
  detail::Progress progress("evaluating", std::ssize(tokens) - 1);
  return evaluate(model, tokens, context, [&](Index done) { progress.update(done); });
}

}  // namespace ordo::workbench
