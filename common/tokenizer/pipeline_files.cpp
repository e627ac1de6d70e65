// Reads the stages from tokenizer.json, from vocab.json and merges.txt, or from vocab.txt.
#include <algorithm>
#include <ordo/detail/folder_update.hpp>
#include <ordo/detail/message.hpp>

#include "pipeline.hpp"
#include "stage_files.hpp"
#include "vocabulary_files.hpp"
#include "word_piece_files.hpp"

namespace ordo::detail {
namespace {

constexpr const char* kWholeName = "tokenizer.json";
constexpr const char* kTokensName = "vocab.json";
constexpr const char* kMergesName = "merges.txt";
constexpr const char* kListName = "vocab.txt";

bool has_file(const std::string& folder, const char* name) {
  return path_exists(current_file(folder, name));
}

bool has_byte_pair_files(const std::string& folder) {
  return has_file(folder, kTokensName) || has_file(folder, kMergesName);
}

/// For a folder without tokenizer.json.
TokenModel model_of_small_files(const std::string& folder) {
  const bool uses_list =
      has_file(folder, kListName) && (!has_byte_pair_files(folder) || has_word_piece_class(folder));
  return uses_list ? TokenModel::kWordPieces : TokenModel::kBytePairs;
}

using TokensByContent = std::unordered_map<std::string, AddedToken>;

template <class Builder>
TokensByContent number_tokens(const TokenizerSettings& settings, Builder& builder) {
  TokensByContent tokens;
  for (const DeclaredToken& declared : settings.added_tokens) {
    AddedToken& token = tokens[declared.token.content];
    const bool was_special = token.special;
    token = declared.token;
    token.special = token.special || was_special;
    token.is_plain_text = token.special && settings.split_special_tokens;
    token.id = builder.add_token(declared);
  }
  return tokens;
}

/// These two read the pre-tokenizer and the model, and return the added tokens with their ids.
/// @param stages tokenizer.json, or else what the class has in its place
TokensByContent read_byte_pairs(const std::string& folder, const Json& stages,
                                const TokenizerSettings& settings, Pipeline& pipeline) {
  pipeline.pre_tokenizer = read_pre_tokenizer(stages);
  if (settings.add_prefix_space) {
    pipeline.pre_tokenizer.add_prefix_space = *settings.add_prefix_space;
  }
  const bool is_whole = stages.has("model");
  const bool ignore_merges = is_whole && stages.at("model").get("ignore_merges", false).as_bool();
  const Json tokens = is_whole ? Json() : Json::read(current_file(folder, kTokensName));
  VocabularyBuilder builder(is_whole ? stages.at("model").at("vocab") : tokens, pipeline.size,
                            ignore_merges);
  const std::string merges = current_file(folder, kMergesName);
  is_whole ? builder.add_merges(stages.at("model").at("merges")) : builder.read_merges(merges);
  TokensByContent added = number_tokens(settings, builder);
  if (!is_whole) builder.require_all_merges(merges);

  pipeline.vocabulary = builder.finish();
  // Where every byte is a token words don't matter, and the text needn't be UTF-8.
  if (!pipeline.vocabulary.has_merges() && !ignore_merges) pipeline.pre_tokenizer.use_regex = false;
  return added;
}

TokensByContent read_word_pieces(const std::string& folder, const Json& stages,
                                 const TokenizerSettings& settings, Pipeline& pipeline) {
  const bool is_whole = stages.has("model");
  const std::string path = current_file(folder, is_whole ? kWholeName : kListName);
  WordPieceBuilder builder;
  is_whole ? builder.read_whole_file(stages) : builder.read_list(path, settings.unknown_token);
  TokensByContent added = number_tokens(settings, builder);
  builder.finish(pipeline, path);
  return added;
}

/// @param options replace what tokenizer.json says
void set_bert_options(const Json& options, BertNormaliser& step) {
  step.lowercase = options.get("do_lower_case", step.lowercase).as_bool();
  step.handle_chinese_chars =
      options.get("tokenize_chinese_chars", step.handle_chinese_chars).as_bool();
  if (std::ranges::count(options.keys(), "strip_accents") > 0) {
    step.strip_accents = options.get("strip_accents", step.lowercase).as_bool();
  }
}

}  // namespace

bool has_vocabulary_files(const std::string& folder, std::int64_t size) {
  if (has_file(folder, kWholeName) || has_byte_pair_files(folder)) return true;
  // Beside a model of bytes, a file with so plain a name may be anything.
  return has_file(folder, kListName) && (size != kByteCount || has_word_piece_class(folder));
}

Pipeline read_pipeline(const std::string& folder, std::int64_t size) {
  const bool is_whole = has_file(folder, kWholeName);
  Json stages = is_whole ? Json::read(current_file(folder, kWholeName)) : Json();
  const TokenModel model = is_whole ? read_model_kind(stages) : model_of_small_files(folder);
  const TokenizerSettings settings = read_tokenizer_settings(folder, stages, model);
  if (!is_whole) stages = Json::parse(settings.usual_stages, "the tokenizer's class");

  Pipeline pipeline{.size = size, .normaliser = read_normaliser(stages, model)};
  for (auto& step : pipeline.normaliser) {
    if (auto* bert = std::get_if<BertNormaliser>(&step)) {
      set_bert_options(settings.bert_options, *bert);
    }
  }
  const TokensByContent added = model == TokenModel::kWordPieces
                                    ? read_word_pieces(folder, stages, settings, pipeline)
                                    : read_byte_pairs(folder, stages, settings, pipeline);
  for (const DeclaredToken& declared : settings.added_tokens) {
    AddedToken token = added.at(declared.token.content);
    if (token.normalized) token.content = normalise(token.content, pipeline.normaliser);
    (token.normalized ? pipeline.normalised_tokens : pipeline.raw_tokens).add(token);
    if (token.special) pipeline.special_tokens.insert(token.id);
  }
  const auto id_of = [&](const std::string& content) -> std::optional<Token> {
    const Token id = content.empty() ? kNoToken : added.at(content).id;
    return id != kNoToken && id < size ? std::optional(id) : std::nullopt;
  };
  pipeline.mask_token = id_of(settings.mask_token);
  pipeline.pad_token = id_of(settings.pad_token);
  const auto ids_of = [&](const std::string& content) -> std::vector<Token> {
    if (content.empty()) return {};
    if (const std::optional<Token> id = id_of(content)) return {*id};
    throw FileError(message("The tokenizer of '", folder, "' adds ", Json(content).dump(),
                            " to every text, but that isn't among the model's ", size, " tokens."));
  };
  if (const auto& names = settings.first_and_last_token) {
    pipeline.frame = {ids_of(names->first), ids_of(names->second)};
  } else if (stages.has("post_processor")) {
    pipeline.frame = frame_of(stages.at("post_processor"), size);
  }
  return pipeline;
}

}  // namespace ordo::detail
