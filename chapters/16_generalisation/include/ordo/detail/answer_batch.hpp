/// @file
/// Exercise `16_generalisation/answer_batch`.
#pragma once

#include <ordo/batches.hpp>
#include <ordo/operations.hpp>

namespace ordo::detail {

/// A question and its one right answer. Neither is empty.
struct Example {
  std::vector<Id> prompt;
  std::vector<Id> answer;
};

/// One sequence for each of `examples`, of which there is at least one. Its inputs are the prompt
/// and then all of the answer but its last token. Only the answer's tokens are targets; every other
/// target is kNoTarget. Sequences shorter than the longest are filled with `filler` on the right.
Batch answer_batch(const std::vector<Example>& examples, Id filler);

}  // namespace ordo::detail
