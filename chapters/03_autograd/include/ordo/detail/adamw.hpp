/// @file
/// AdamW's arithmetic on one run of numbers.
#pragma once

#include <ordo/optimizer.hpp>
#include <span>

namespace ordo::detail {

/// A run of a parameter's numbers, and what belongs to them. The spans have one length.
struct AdamWPiece {
  std::span<float> values;
  std::span<const float> gradients;
  std::span<float> means;         ///< The running mean of each gradient; zero before step 1.
  std::span<float> mean_squares;  ///< The running mean of its square; zero before step 1.
};

/// Takes AdamW's step number `step`, counted from 1: updates both running means, and then the
/// values. Exercise `03_autograd/adamw_update`.
void adamw_update(const AdamWPiece& piece, const AdamWOptions& options, float learning_rate,
                  Index step);

}  // namespace ordo::detail
