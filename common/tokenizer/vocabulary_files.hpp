/// @file
/// Builds a vocabulary from the tokens and merges as the files spell them.
#pragma once

#include <ordo/detail/json.hpp>
#include <unordered_set>

#include "settings.hpp"
#include "vocabulary.hpp"

namespace ordo::detail {

/// Leaves room to number the added tokens.
inline constexpr std::int64_t kMostTokens = 1'000'000'000;

/// Takes the merges first, and then the added tokens. Every failure is a FileError.
class VocabularyBuilder {
 public:
  /// @param tokens an object from each token's spelling to its id, which must outlive the builder
  /// @param size the model's vocabulary
  /// @param ignore_merges whether a word that is a token needs no merges to become it
  VocabularyBuilder(const Json& tokens, std::int64_t size, bool ignore_merges);

  /// The list of tokenizer.json.
  void add_merges(const Json& merges);
  void read_merges(const std::string& path);
  /// Returns the token's id: the one that it has already, or else the next. That may be past the
  /// model's table, or kNoToken if another token has it.
  Token add_token(const DeclaredToken& declared);

  /// Refuses the file of merges if there are tokens that its lost lines would have built.
  void require_all_merges(const std::string& path) const;
  Vocabulary finish() const;

 private:
  bool add_merge(const std::string& pair);
  bool add_merge(const std::string& left, const std::string& right);
  bool is_built(const std::string& spelling) const;

  const Json& tokens_;
  std::int64_t size_;
  Vocabulary vocabulary_;
  std::unordered_map<std::string, Token> ids_;
  std::unordered_set<Token> built_;  ///< Single bytes, and what the merges make of them.
  std::unordered_set<Token> added_;
  Token next_id_;
};

/// @throws FileError unless `id` is one of a model's `size` tokens.
Token checked_id(const Json& id, std::int64_t size);

}  // namespace ordo::detail
