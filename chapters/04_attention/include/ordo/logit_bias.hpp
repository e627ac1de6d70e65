/// @file
/// Numbers added to attention's logits, a tile at a time.
#pragma once

#include <ordo/variable.hpp>

namespace ordo {

// [logit_tile]
/// A small rectangle of one head's logits, or of their gradient.
struct LogitTile {
  Index sequence;     ///< Which sequence of the batch.
  Index head;         ///< Which head.
  Index first_query;  ///< The tile's query 0 is this one of all the queries.
  Index first_key;    ///< The tile's key 0 is this one of all the keys.
  Index queries;      ///< How many queries the tile covers.
  Index keys;         ///< How many keys the tile covers.
  float* values;      ///< Read and written through at().
  Index key_stride;   ///< Floats from one key's values to the next's.

  /// Both count from the tile's corner. Neighbouring queries are neighbours in memory.
  float& at(Index query, Index key) const { return values[key * key_stride + query]; }
};
// [logit_tile]

/// Something added to the scaled logits before the mask and the softmax. It is asked for tiles,
/// never the whole queries × keys array, so memory stays linear in the context.
class LogitBias {
 public:
  virtual ~LogitBias() = default;

  /// Adds the bias to `logits`. Any number of threads may call this at once.
  virtual void add_to(const LogitTile& logits) const = 0;

  /// The variables that the bias is computed from, if it learns.
  virtual std::vector<Variable> inputs() const { return {}; }

  /// Given the gradient of one tile, adds to the gradients of inputs(): contiguous tensors of the
  /// same shapes, in the same order. Threads call this at once only for different heads, so two
  /// heads must not write to the same element.
  virtual void take_gradient([[maybe_unused]] const LogitTile& gradient,
                             [[maybe_unused]] std::span<Tensor> input_gradients) const {}
};

}  // namespace ordo
