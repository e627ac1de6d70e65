/// @file
/// A model folder's config.json.
#pragma once

#include <ordo/decoder.hpp>
#include <ordo/detail/json.hpp>
#include <ordo/detail/model_files.hpp>

namespace ordo::detail {

/// The config and the resume state both carry this.
inline constexpr const char* kFormatVersionKey = "ordo_format_version";
inline constexpr Index kFormatVersion = 1;

/// @throws FileError unless this program reads `version`, which came from `source`.
void check_format_version(Index version, const Json& source);

/// The config of a model of any family.
/// @throws FileError if there is none, or a newer Ordo wrote it.
Json read_config(const std::string& folder);

/// All that a config says about a decoder.
struct DecoderDescription {
  DecoderConfig config;
  std::string scheme;
  SchemeOptions options;

  bool has_table() const { return scheme == "learned"; }
};

Json config_of(const Decoder& model);

/// @throws FileError if `config` describes something that a Decoder can't be.
DecoderDescription describe_decoder(const Json& config);

}  // namespace ordo::detail
