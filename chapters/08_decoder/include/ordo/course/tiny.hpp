/// @file
/// The tiny recipe: a decoder that learns the built-in text in seconds. The course's comparisons
/// share it. To report several seeds, see mean_and_range() and plot::over_seeds().
#pragma once

#include <ordo/evaluate.hpp>
#include <ordo/scheme_registry.hpp>
#include <ordo/trainer.hpp>

namespace ordo::course {

// [recipe]
constexpr DecoderConfig kTinyConfig{.context = 32, .layers = 2, .heads = 4, .width = 64};
constexpr Index kTinyBatch = 16;
constexpr Index kTinySteps = 1200;
constexpr float kTinyLearningRate = 3e-3F;
// [recipe]

/// The built-in text as byte tokens: 900,000 to train on and 100,000 held out. The views last as
/// long as the program. `held_out.first(n)` is quicker to evaluate.
TextSplit tiny_text();

/// The recipe's schedule fitted to `steps`, with the first twelfth as its warm-up.
TrainOptions tiny_training(std::uint64_t seed, Index steps = kTinySteps);

/// An untrained decoder. One seed gives the same tokens and blocks under every scheme.
Decoder tiny_decoder(std::shared_ptr<const PositionScheme> scheme, std::uint64_t seed);
/// The same, for the scheme that `schemes` knows by `name`.
Decoder tiny_decoder(const std::string& name, std::uint64_t seed, const SchemeOptions& options = {},
                     const SchemeRegistry& schemes = basic_schemes());

/// Trains or fine-tunes `model` on windows of its own context, and returns each step's loss.
std::vector<float> train_tiny(const Decoder& model, std::uint64_t seed, Index steps = kTinySteps);

/// Goes on training `model`, more gently, on longer windows. A step has as many tokens as before.
void fine_tune_tiny(const Decoder& model, std::uint64_t seed, Index steps, Index context);

/// The loss in each whole window of `tokens`, as far as the model reads. A table that stops short
/// is thus scored on the very letters that other schemes get at those positions.
Evaluation evaluate_as_far_as_it_reads(const Decoder& model, std::span<const Id> tokens,
                                       Index window);

/// tiny_decoder() followed by train_tiny().
Decoder trained_tiny(std::shared_ptr<const PositionScheme> scheme, std::uint64_t seed,
                     Index steps = kTinySteps);
/// The same, for one of basic_schemes().
Decoder trained_tiny(const std::string& name, std::uint64_t seed, Index steps = kTinySteps);

}  // namespace ordo::course
