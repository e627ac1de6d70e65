#include "command.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <ordo/detail/message.hpp>

namespace ordo::workbench {

using detail::message;

namespace {

std::optional<Index> parse_integer(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  Index value = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
  if (result.ec != std::errc() || result.ptr != text.data() + text.size()) return {};
  return value;
}

}  // namespace

void Arguments::set(const std::string& flag, const std::string& value, bool given) {
  values_[flag] = {value, given};
}

Index Arguments::integer(const std::string& flag, Index least, Index most) const {
  const std::optional<Index> value = parse_integer(text(flag));
  if (!value || *value < least || *value > most) {
    throw InvalidArgument(message(flag, " takes a whole number from ", least, " to ",
                                  detail::with_commas(most), ", not '", text(flag), "'."));
  }
  return *value;
}

double Arguments::number(const std::string& flag) const {
  char* end = nullptr;
  const double value = std::strtod(text(flag).c_str(), &end);
  if (text(flag).empty() || *end != '\0' || !std::isfinite(static_cast<float>(value)) ||
      value < 0) {
    throw InvalidArgument(
        message(flag, " takes a finite number that is not negative, not '", text(flag), "'."));
  }
  return value;
}

std::vector<std::string> Arguments::list(const std::string& flag) const {
  std::vector<std::string> items{""};
  for (const char letter : text(flag)) {
    letter == ',' ? items.emplace_back() : items.back() += letter;
  }
  return items;
}

std::vector<Id> Arguments::ids(const std::string& flag, Index vocabulary) const {
  std::vector<Id> result;
  for (const std::string& item : list(flag)) {
    const std::optional<Index> id = parse_integer(item);
    if (!id) {
      throw InvalidArgument(
          message(flag, " takes whole numbers, as in 1,2,3, but '", item, "' is not one."));
    }
    if (*id < 0 || *id >= vocabulary) {
      throw InvalidArgument(message("The id ", *id, " is outside the model's vocabulary; use 0 to ",
                                    vocabulary - 1, "."));
    }
    result.push_back(static_cast<Id>(*id));
  }
  return result;
}

void Arguments::refuse_together(const std::string& first, const std::string& second) const {
  if (given(first) && given(second)) {
    throw InvalidArgument(message("Give ", first, " or ", second, ", not both."));
  }
}

void Arguments::say(const std::string& words) const {
  std::FILE* stream = given("--json") ? stderr : stdout;
  std::fwrite(words.data(), 1, words.size(), stream);
  std::fflush(stream);
}

std::string printable(const std::string& text) {
  std::string valid = Json::parse(Json(text).dump(), "text").as_string();
  const auto is_control = [](unsigned char letter) {
    return std::iscntrl(letter) != 0 && letter != '\n' && letter != '\t';
  };
  std::replace_if(valid.begin(), valid.end(), is_control, '?');
  return valid;
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("/._-").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

}  // namespace ordo::workbench
