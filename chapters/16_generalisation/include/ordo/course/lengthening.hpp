/// @file
/// The course's ways to make a trained model read more than it was trained on.
#pragma once

#include <ordo/decoder.hpp>

namespace ordo::course {

/// The method that does nothing: the control.
inline constexpr const char* kUnchanged = "unchanged";
/// The method of with_filled_buckets().
inline constexpr const char* kFilled = "filled";

/// One way to lengthen one scheme.
struct Lengthening {
  std::string method;
  /// A copy of the model, with weights of its own, for a context of `length`.
  std::function<Decoder(const Decoder& model, Index length, std::uint64_t seed)> apply;
};

/// A copy of a T5 model, for a context of `length`. The buckets that `trained_length` tokens never
/// reached repeat the last one that they did.
Decoder with_filled_buckets(const Decoder& model, Index trained_length, Index length);

/// The methods that suit the scheme of this name. The control is not among them.
std::vector<Lengthening> lengthenings_of(const std::string& scheme);

}  // namespace ordo::course
