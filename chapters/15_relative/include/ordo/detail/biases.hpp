/// @file
/// What the schemes that bias the logits share.
#pragma once

#include <ordo/position_scheme.hpp>

namespace ordo::detail {

/// `setup.heads`. @throws InvalidArgument unless it is positive.
Index checked_heads(const SchemeSetup& setup);

/// A scheme's option. @throws InvalidArgument unless it is a whole number from `least` to `most`.
Index whole_option(const SchemeOptions& options, const std::string& name, Index fallback,
                   Index least, Index most);

/// The rows of the table that a TUPE made from `setup` has.
Index tupe_rows(const SchemeSetup& setup);

/// The logits that a bias was made for.
struct BiasSize {
  Index batch, heads, queries, keys;

  /// @throws ShapeError if `tile` reaches outside them, as it does in a model with more heads.
  void require_inside(const LogitTile& tile) const;
};

/// Where a bias's queries and keys stand.
class BiasPositions {
 public:
  /// The positions along the two sides of one tile.
  struct Sides {
    std::span<const Id> queries, keys;
  };

  /// @throws ShapeError if the two batches differ in size.
  BiasPositions(Positions queries, Positions keys, Index heads);

  /// @throws ShapeError as BiasSize::require_inside().
  Sides of(const LogitTile& tile) const;

 private:
  Positions queries_, keys_;
  BiasSize size_;
};

}  // namespace ordo::detail
