#include "vocabulary_files.hpp"

#include <algorithm>
#include <optional>
#include <ordo/detail/files.hpp>
#include <ordo/detail/message.hpp>

#include "words.hpp"

namespace ordo::detail {
namespace {

/// How the files spell each byte. One that is a visible character of Latin-1 stands for itself, and
/// the others take the characters from U+0100 on, which is why a space appears as a dotted G.
std::array<std::string, kByteCount> byte_spellings() {
  std::array<std::string, kByteCount> spellings;
  for (int byte = 0, spare = kByteCount; byte < kByteCount; ++byte) {
    const bool visible = (byte > ' ' && byte <= '~') || (byte > 0xA0 && byte != 0xAD);
    const int code = visible ? byte : spare++;
    if (code >= 0x80) spellings[byte] += static_cast<char>(0xC0 + code / 64);
    spellings[byte] += static_cast<char>(code >= 0x80 ? 0x80 + code % 64 : code);
  }
  return spellings;
}

/// Nothing for a special token that is listed as plain text.
std::optional<std::string> bytes_of(const std::string& spelling,
                                    const std::unordered_map<std::string, char>& byte_of) {
  std::string bytes;
  for (std::size_t at = 0; at < spelling.size();) {
    const std::size_t length = static_cast<unsigned char>(spelling[at]) < 0x80 ? 1 : 2;
    const auto found = byte_of.find(spelling.substr(at, length));
    if (found == byte_of.end()) return std::nullopt;
    bytes += found->second;
    at += length;
  }
  return bytes;
}

}  // namespace

Token checked_id(const Json& id, std::int64_t size) {
  if (id.as_integer() < 0 || id.as_integer() >= std::min(size, kMostTokens)) {
    id.reject(message("is ", id.as_integer(), ", but the model has only ", size, " tokens"));
  }
  return static_cast<Token>(id.as_integer());
}

VocabularyBuilder::VocabularyBuilder(const Json& tokens, std::int64_t size, bool ignore_merges)
    : tokens_(tokens), size_(size) {
  for (std::size_t i = 0; i < tokens.keys().size(); ++i) {
    const Json& stated = tokens.values()[i];
    const bool may_be_added = stated.as_integer() >= size && stated.as_integer() < kMostTokens;
    const Token id = checked_id(stated, may_be_added ? kMostTokens : size);
    if (!vocabulary_.bytes.emplace(id, tokens.keys()[i]).second) {
      stated.reject("has the id of another token");
    }
    ids_[tokens.keys()[i]] = id;
  }
  next_id_ = static_cast<Token>(ids_.size());

  std::unordered_map<std::string, char> byte_of;
  const auto spellings = byte_spellings();
  for (int byte = 0; byte < kByteCount; ++byte) {
    const auto found = ids_.find(spellings[byte]);
    vocabulary_.token_of_byte[byte] = found == ids_.end() ? kNoToken : found->second;
    if (found != ids_.end()) built_.insert(found->second);
    byte_of[spellings[byte]] = static_cast<char>(byte);
  }
  for (auto& [id, spelling] : vocabulary_.bytes) {
    const std::optional<std::string> bytes = bytes_of(spelling, byte_of);
    if (!bytes) continue;
    spelling = *bytes;
    if (ignore_merges && id < size) vocabulary_.whole_words[spelling] = id;
  }
}

/// Takes two spellings with a space between.
bool VocabularyBuilder::add_merge(const std::string& pair) {
  const std::size_t space = pair.find(' ');
  return space != std::string::npos && add_merge(pair.substr(0, space), pair.substr(space + 1));
}

/// False unless the two spellings and their sum are tokens.
bool VocabularyBuilder::add_merge(const std::string& left, const std::string& right) {
  if (!ids_.contains(left) || !ids_.contains(right) || !ids_.contains(left + right)) return false;
  vocabulary_.add_merge(ids_[left], ids_[right], ids_[left + right]);
  built_.insert(ids_[left + right]);
  return true;
}

void VocabularyBuilder::add_merges(const Json& merges) {
  for (const Json& merge : merges.items()) {
    // Newer files hold a merge as a list of two.
    const bool is_pair = merge.is_array() && merge.items().size() == 2;
    if (!(is_pair ? add_merge(merge.items()[0].as_string(), merge.items()[1].as_string())
                  : add_merge(merge.as_string()))) {
      merge.reject("holds " + merge.dump() + ", which is no merge of its tokens");
    }
  }
}

void VocabularyBuilder::read_merges(const std::string& path) {
  const std::string text = read_text(path);
  if (text.empty()) throw FileError(message("'", path, "' is empty; download it again."));
  for (std::size_t begin = 0, number = 1; begin < text.size(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n", begin), text.size());
    const std::string line = text.substr(begin, end - begin);
    if (!line.empty() && !line.starts_with("#version") && !add_merge(line)) {
      throw FileError(message("Line ", number, " of '", path,
                              "' is no merge of the tokens in vocab.json; download both again."));
    }
    begin = end + 1;
  }
}

Token VocabularyBuilder::add_token(const DeclaredToken& declared) {
  const std::string& content = declared.token.content;
  const auto [entry, is_new] = ids_.try_emplace(content, next_id_);
  Token& id = entry->second;
  const std::int64_t stated = declared.stated_id;
  if (stated != id && stated < kMostTokens && built_.contains(static_cast<Token>(stated))) {
    declared.source.reject("has the id of another token");
  }
  next_id_ = std::max(next_id_, id + 1);
  if (is_new && vocabulary_.bytes.contains(id)) id = kNoToken;
  if (id != kNoToken && !built_.contains(id)) {
    vocabulary_.bytes[id] = content;
    added_.insert(id);
  }
  return id;
}

bool VocabularyBuilder::is_built(const std::string& spelling) const {
  const auto found = ids_.find(spelling);
  return found != ids_.end() && built_.contains(found->second);
}

// Nothing marks the file's end. But its first lost line joined two tokens that are still built.
void VocabularyBuilder::require_all_merges(const std::string& path) const {
  constexpr std::size_t kLongestMerge = 4096;
  for (const std::string& spelling : tokens_.keys()) {
    const Token id = ids_.at(spelling);
    if (built_.contains(id) || added_.contains(id) || spelling.size() > kLongestMerge) continue;
    if (!fits_in_a_word(vocabulary_.bytes.at(id))) continue;
    for (std::size_t cut = 1; cut < spelling.size(); ++cut) {
      if (is_built(spelling.substr(0, cut)) && is_built(spelling.substr(cut))) {
        throw FileError(message("'", path, "' is cut short, for no line of it builds the token ",
                                Json(spelling).dump(), " of vocab.json; download it again."));
      }
    }
  }
}

Vocabulary VocabularyBuilder::finish() const {
  // An added token past the table, such as one for padding, is seldom needed. Any other one shows
  // that the tokenizer is another model's.
  for (const Json& id : tokens_.values()) {
    if (!added_.contains(static_cast<Token>(id.as_integer()))) checked_id(id, size_);
  }
  return vocabulary_;  // A copy lies in one piece; the original is strewn among our own maps.
}

}  // namespace ordo::detail
