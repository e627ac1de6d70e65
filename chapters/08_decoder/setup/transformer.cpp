#include <ordo/transformer.hpp>

#include <cmath>
#include <ordo/detail/block.hpp>
#include <ordo/detail/length_dependent.hpp>
#include <ordo/detail/message.hpp>
#include <ordo/detail/modern_parts.hpp>

namespace ordo {

using detail::message;

void TransformerConfig::check() const {
  for (const auto& [name, size] :
       {std::pair{"layers", layers}, {"heads", heads}, {"width", width}}) {
    if (size <= 0) throw InvalidArgument(message(name, " must be at least 1, not ", size));
  }
  if (style.head_width == 0 && width % heads != 0) {
    throw InvalidArgument(message(heads, " heads don't divide a width of ", width,
                                  "; choose a width that is a multiple of the heads"));
  }
  if (!(dropout >= 0 && dropout < 1)) {
    throw InvalidArgument(message("dropout must be from 0 to below 1, not ", dropout));
  }
  for (const auto& [name, size] : {std::pair{"inner width", style.inner_width},
                                   {"number of key heads", style.key_heads},
                                   {"head width", style.head_width},
                                   {"window", style.window}}) {
    if (size < 0) throw InvalidArgument(message("the ", name, " can't be ", size));
  }
  if (heads % style.key_heads_for(heads) != 0) {
    throw InvalidArgument(
        message(style.key_heads, " key heads don't divide ", heads, " heads into equal groups"));
  }
  if (style.parts == nullptr && detail::needs_parts(style, heads)) {
    throw InvalidArgument(
        "RMS norm, a gate and grouped keys are chapter 17's; give the block's style, or "
        "load_decoder(), modern_parts()");
  }
  if (post_norm && style.parallel_residual) {
    throw InvalidArgument(
        "a block can't have both a parallel residual and a norm after each branch");
  }
  if (!(style.epsilon >= 0 && std::isfinite(style.epsilon))) {
    throw InvalidArgument(message("a norm's epsilon can't be ", style.epsilon));
  }
}

Transformer::Transformer(const TransformerConfig& config, Random* random) : config_(config) {
  config.check();
  stack_ = std::make_shared<const detail::Stack>(config);
  if (random != nullptr) stack_->randomise(*random);
}

Variable Transformer::forward(const Variable& tokens, const PositionScheme& scheme,
                              const ForwardOptions& options) const {
  if (tokens.value().rank() != 3 || tokens.shape()[2] != config_.width) {
    throw ShapeError(message("forward: expected shape [batch, time, ", config_.width, "], got ",
                             tokens.shape()));
  }
  if (auto* const refilling = dynamic_cast<detail::RefillingCache*>(options.cache)) {
    return refilling->forward(*this, tokens, options);
  }
  const Shape grid{tokens.shape()[0], tokens.shape()[1]};
  const detail::Pass pass(config_, scheme, grid, options);
  if (!config_.post_norm) return stack_->forward(tokens, pass);
  const Variable all = stack_->forward_post_norm(tokens, pass);
  return options.last_only ? detail::last_column(all) : all;
}

std::vector<Parameter> Transformer::parameters() const {
  return stack_->parameters(config_.post_norm ? "ln_in" : "ln_f");
}

}  // namespace ordo
