#include <cmath>
#include <ordo/course/gradient_check.hpp>
#include <ordo/course/testing.hpp>
#include <ordo/course/tiny.hpp>
#include <ordo/evaluate.hpp>
#include <ordo/learned.hpp>
#include <ordo/operations.hpp>
#include <ordo/sampling.hpp>

#include "small_decoders.hpp"

using namespace ordo;
using namespace ordo::course;

namespace {

Tensor logits_of(const Decoder& model, std::vector<Id> ids, const ForwardOptions& options = {}) {
  return model.logits(Ids::sequence(std::move(ids)), options).value();
}

}  // namespace

TEST_CASE("the whole decoder's gradient agrees with finite differences under each scheme") {
  const Ids inputs(2, 3, {0, 3, 3, 4, 1, 2}), targets(2, 3, {3, 3, 1, 1, 2, 0});
  for (const std::string& scheme : basic_schemes().names()) {
    const Decoder model = lively_decoder(scheme);
    const GradientCheck check = check_gradients(
        [&] { return cross_entropy(model.logits(inputs), targets); }, model.parameters(), 2e-3F);
    expect(check.passed(), scheme + ": " + check.describe());
  }
}

TEST_CASE("a prefix has the same logits, whatever follows it and whatever shares its batch") {
  for (const std::string& scheme : basic_schemes().names()) {
    const Decoder model = lively_decoder(scheme);
    const Tensor both = model.logits(Ids(2, 6, {4, 4, 0, 1, 2, 3, 1, 3, 0, 2, 4, 1})).value();
    expect_close(logits_of(model, {1, 3, 0}), both.slice(0, 1, 2).slice(1, 0, 3), {.what = scheme});
  }
}

TEST_CASE("last_only gives the last column of the whole result, in every order of block") {
  for (const auto& [parallel, post_norm] :
       {std::pair{false, false}, {true, false}, {false, true}}) {
    Random random(4);
    const Transformer stack({.layers = 2,
                             .heads = 2,
                             .width = 8,
                             .style = {.parallel_residual = parallel},
                             .post_norm = post_norm},
                            random);
    for (const Parameter& parameter : stack.parameters()) {
      parameter.variable.mutable_value() = random.normal_tensor(parameter.variable.shape(), 0.5F);
    }
    const Decoder rope = fresh_decoder("rope");
    for (const Index time : {1, 5}) {
      const Variable tokens(random.normal_tensor({3, time, 8}));
      expect_close(stack.forward(tokens, rope.scheme(), {.last_only = true}).value(),
                   stack.forward(tokens, rope.scheme()).value().slice(1, time - 1, time));
    }
  }
}

TEST_CASE("a shifted start changes the logits only under a scheme that adds positions") {
  for (const auto& [scheme, same] :
       {std::pair{"learned", false}, {"sinusoidal", false}, {"rope", true}, {"none", true}}) {
    const Decoder model = lively_decoder(scheme);
    const Tensor shifted = logits_of(model, {1, 3, 0}, {.layout = {Positions::counting(1, 3, 2)}});
    expect(is_close(shifted, logits_of(model, {1, 3, 0}), 1e-4) == same, scheme);
  }
}

TEST_CASE("one layer tells the order of earlier tokens only if it has a scheme") {
  DecoderConfig config = kSmall;
  config.layers = 1;
  for (const std::string& scheme : basic_schemes().names()) {
    const Decoder model = lively_decoder(scheme, config);
    const bool blind = is_close(logits_of(model, {1, 3, 0}).select(1, 2),
                                logits_of(model, {3, 1, 0}).select(1, 2));
    expect(blind == (scheme == "none"), scheme);
  }
}

TEST_CASE("the last row works, and the wall is named before any work") {
  const Decoder model = lively_decoder("learned");
  const std::vector<Id> text(20, 1), prompt{1, 2};
  Random random(3);
  CHECK(logits_of(model, std::vector<Id>(6, 1)).extent(1) == 6);
  CHECK(evaluate(model, text, 6).loss_by_position.size() == 6);
  CHECK(continue_sequence(model, prompt, 4, {}, random).size() == 4);

  const std::uint64_t before = random.state();
  const std::vector<std::string> words{"position 6", "0 to 5"};
  expect_error<PositionOutOfRange>(
      "logits", [&] { logits_of(model, std::vector<Id>(7, 1)); }, words);
  expect_error<PositionOutOfRange>(
      "evaluate", [&] { evaluate(model, text, 7); }, words);
  expect_error<PositionOutOfRange>(
      "continue_sequence", [&] { continue_sequence(model, prompt, 5, {}, random); }, words);
  CHECK(random.state() == before);

  for (const char* scheme : {"sinusoidal", "rope", "none"}) {
    CHECK(continue_sequence(lively_decoder(scheme), prompt, 9, {}, random).size() == 9);
  }
}

TEST_CASE("evaluate agrees with losses worked by hand") {
  // With no gain in the last norm, its bias alone sets the logits: here 1/2, 1/4, 1/8 and 1/8.
  const Decoder model =
      fresh_decoder("none", {.vocabulary = 4, .layers = 1, .heads = 1, .width = 1});
  const float bit = std::log(2.F);
  model.parameter("ln_f.weight").mutable_value().copy_from(Tensor::scalar(0));
  model.parameter("ln_f.bias").mutable_value().copy_from(Tensor::scalar(bit));
  model.parameter("wte.weight").mutable_value().copy_from(Tensor({4, 1}, {2, 1, 0, 0}));

  // The windows' targets cost (1, 2, 3), (1, 1, 2) and (3) bits.
  const Evaluation result = evaluate(model, std::vector<Id>{3, 0, 1, 2, 0, 0, 1, 3}, 3);
  expect_close(result.loss, 13 * bit / 7);
  expect_close(result.loss_by_position, {5 * bit / 3, 3 * bit / 2, 5 * bit / 2});
  expect_close(result.mean_over(1, 3), 2 * bit);
  expect_close(evaluate(model, std::vector<Id>{3, 0, 1}, 50).loss_by_position, {bit, 2 * bit});
}

TEST_CASE("a table that stops short is scored on the start of each window") {
  const std::vector<Id> text = Random(3).ids(1, 31, 5).to_vector();
  const Decoder rope = lively_decoder("rope");
  expect_close(evaluate_as_far_as_it_reads(rope, text, 10).loss_by_position,
               evaluate(rope, text, 10).loss_by_position);

  // Adding rows leaves a causal model's first six losses alone.
  const Decoder table = lively_decoder("learned");
  Tensor rows = Tensor::zeros({10, kSmall.width});
  rows.slice(0, 0, 6).copy_from(table.parameter("wpe.weight").value());
  Evaluation whole =
      evaluate(table.with_scheme(std::make_shared<LearnedPositions>(rows), 10), text, 10);
  const Evaluation start = evaluate_as_far_as_it_reads(table, text, 10);
  expect_close(start.loss, whole.mean_over(0, 6));
  whole.loss_by_position.resize(6);
  expect_close(start.loss_by_position, whole.loss_by_position);
}

TEST_CASE("evaluate's batches give what one window at a time gives") {
  const Decoder model = lively_decoder("rope");
  const std::vector<Id> text = Random(3).ids(1, 1104, 5).to_vector();
  double total = 0;
  for (std::size_t start = 0; start + 1 < text.size(); start += 100) {
    const auto first = text.begin() + start, last = std::min(first + 100, text.end() - 1);
    total +=
        sum(token_losses(logits_of(model, {first, last}), Ids::sequence({first + 1, last + 1})))
            .item();
  }
  expect_close(evaluate(model, text, 100).loss, total / 1103);
}

TEST_CASE("dropout acts only when it is given a generator, and follows that generator") {
  DecoderConfig config = kSmall;
  config.dropout = 0.3F;
  const Decoder model = lively_decoder("learned", config);
  const auto dropped = [&](std::uint64_t seed) {
    Random random(seed);
    return model.logits(Ids::sequence({1, 3, 0}), {.dropout = &random});
  };
  expect_equal(logits_of(model, {1, 3, 0}), logits_of(lively_decoder("learned"), {1, 3, 0}));
  expect_equal(dropped(1).value(), dropped(1).value());
  CHECK_FALSE(is_close(dropped(1).value(), dropped(2).value(), 1e-2));
  const GradientCheck check = check_gradients(
      [&] { return dropped(1); }, {{"wpe.weight", model.parameter("wpe.weight")}}, 2e-3F);
  expect(check.passed(), check.describe());
}

TEST_CASE("with_scheme keeps the weights but doesn't share them") {
  const Decoder model = lively_decoder("none");
  const Decoder copy =
      model.with_scheme(std::make_shared<LearnedPositions>(Tensor::zeros({9, 8})), 9);
  const Tensor before = logits_of(model, {1, 3, 0});
  expect_equal(logits_of(copy, {1, 3, 0}), before);
  for (const Parameter& parameter : copy.parameters()) {
    parameter.variable.mutable_value().copy_from(Tensor::scalar(0));
  }
  expect_equal(logits_of(model, {1, 3, 0}), before);
}

TEST_CASE("a decoder names what it refuses") {
  const auto refuses = [](const DecoderConfig& config, const std::string& word) {
    expect_error<InvalidArgument>(word, [&] { fresh_decoder("rope", config); }, {word});
  };
  refuses({.vocabulary = 0}, "vocabulary");
  refuses({.context = -1}, "context");
  refuses({.layers = 0}, "layers");
  refuses({.heads = 3}, "divide");
  refuses({.heads = 2, .width = 6}, "even");
  refuses({.dropout = 1}, "dropout");
  expect_error<InvalidArgument>("a name", [] { fresh_decoder("rotary"); }, {"rotary", "rope"});
  CHECK_THROWS_AS(Decoder::uninitialized(kSmall, nullptr), InvalidArgument);

  const Decoder model = fresh_decoder("learned");
  const std::vector<Id> text{1, 2, 3};
  CHECK_THROWS_AS(logits_of(model, {5}), IndexOutOfRange);
  CHECK_THROWS_AS(logits_of(model, {-1}), IndexOutOfRange);
  CHECK_THROWS_AS(logits_of(model, text, {.layout = {Positions::counting(1, 2)}}), ShapeError);
  CHECK_THROWS_AS(logits_of(model, text, {.layout = {.documents = Ids::full(2, 3, 0)}}),
                  ShapeError);
  CHECK_THROWS_AS(logits_of(model, {1}, {.layout = {Ids::sequence({-1})}}), PositionOutOfRange);
  CHECK_THROWS_AS(model.parameter("lm_head.weight"), InvalidArgument);
  CHECK_THROWS_AS(evaluate(model, text, 0), InvalidArgument);
  CHECK_THROWS_AS(evaluate(model, std::vector<Id>{1}, 4), InvalidArgument);
  CHECK_THROWS_AS(evaluate(model, std::vector<Id>{1, 5}, 4), IndexOutOfRange);
  CHECK_THROWS_AS(evaluate(model, std::vector<Id>{1, kNoTarget}, 4), IndexOutOfRange);
  CHECK_THROWS_AS(evaluate(model, text, 2).mean_over(1, 3), IndexOutOfRange);
}
