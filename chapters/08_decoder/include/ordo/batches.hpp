/// @file
/// From text to things to predict.
#pragma once

#include <ordo/transformer.hpp>
#include <string_view>

namespace ordo {

/// One token for each byte, from 0 to 255.
std::vector<Id> encode_bytes(std::string_view text);
/// The reverse. @throws IndexOutOfRange if an id is no byte.
std::string decode_bytes(std::span<const Id> ids);

/// A text's first nine tenths, and its last.
struct TextSplit {
  std::span<const Id> training;
  std::span<const Id> held_out;
};

/// Views of `tokens`, which must outlive them.
TextSplit split_text(std::span<const Id> tokens);

/// What the model reads, and what it should say at each step.
struct Batch {
  Ids inputs;   ///< [batch, time]
  Ids targets;  ///< [batch, time]: the token after each input, or kNoTarget.
  Layout layout{};
};

/// Draws a batch. It takes all its chance from the argument, so that a run can be resumed.
using BatchSource = std::function<Batch(Random&)>;

/// Windows of `context` tokens, one from each of `starts`.
/// @throws IndexOutOfRange if a window or its last target lies outside `tokens`.
Batch windows_at(std::span<const Id> tokens, const std::vector<Index>& starts, Index context);

/// Draws `batch` windows from anywhere in `tokens`, which must outlive the source.
/// @throws InvalidArgument unless the sizes are positive and there are over `context` tokens.
BatchSource random_windows(std::span<const Id> tokens, Index batch, Index context);

}  // namespace ordo
