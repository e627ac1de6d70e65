/// @file
/// What the blocks of one forward pass share.
#pragma once

#include <ordo/transformer.hpp>

namespace ordo::detail {

/// The mask, scale and bias under which tokens laid out as `queries` attend to those laid out as
/// `keys`. Both have their positions. Project `08_decoder/decoder`.
AttentionOptions attention_options(const PositionScheme& scheme, bool causal, Index head_width,
                                   const Layout& queries, const Layout& keys);

/// One forward pass. It refers to its arguments, which must outlive it.
class Pass {
 public:
  /// For a grid of [batch, time] tokens. @throws ShapeError if the layout is of another shape.
  Pass(const TransformerConfig& config, const PositionScheme& position_scheme, const Shape& grid,
       const ForwardOptions& options);

  /// Chapter 4's attention() under attention_options(), as the model's style adjusts them for one
  /// layer. It also keeps the cache up to date and tells the observer, if the pass has them.
  /// @param layer counted from 0
  /// @param queries [batch, time, heads, head width], rotated
  /// @param keys the same, but perhaps with fewer heads
  /// @param values like `keys`, but not rotated
  /// @return shaped like `queries`
  Variable attention(Index layer, const Variable& queries, const Variable& keys,
                     const Variable& values) const;

  /// Whether nothing but the last token's result is wanted from this layer.
  bool needs_last_only(Index layer) const {
    return options_.last_only && layer + 1 == config_.layers;
  }

  const PositionScheme& scheme;
  Positions positions;  ///< [batch, time]
  float dropout_rate;
  Random* random;  ///< For dropout. Null unless dropout is on.

 private:
  const TransformerConfig& config_;
  const ForwardOptions& options_;
  // Made by the first layer, so that a position which the scheme refuses never reaches the cache.
  mutable std::optional<AttentionOptions> shared_;
};

}  // namespace ordo::detail
