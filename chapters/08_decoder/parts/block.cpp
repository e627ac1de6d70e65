// The sizes and the names of a block's layers, and their other orders.
#include <ordo/detail/block.hpp>

#include <ordo/detail/message.hpp>

namespace ordo::detail {
namespace {

/// The layer that makes the queries, keys or values of `heads` heads.
Linear into_heads(const TransformerConfig& config, Index heads, bool normalised) {
  const BlockStyle& style = config.style;
  const Index head_width = style.head_width_for(config.width, config.heads);
  return {config.width, heads * head_width, style.qkv_bias,
          normalised ? std::optional(Norm(head_width, style)) : std::nullopt};
}

}  // namespace

Block::Block(const TransformerConfig& config, Index index)
    : attention_norm(config.width, config.style),
      query(into_heads(config, config.heads, config.style.head_norms)),
      key(into_heads(config, config.style.key_heads_for(config.heads), config.style.head_norms)),
      value(into_heads(config, config.style.key_heads_for(config.heads), false)),
      mix(config.heads * config.style.head_width_for(config.width, config.heads), config.width,
          config.style.mix_bias),
      mlp_norm(config.width, config.style),
      up(config.width, (config.style.gated ? 2 : 1) * config.style.inner_width_for(config.width),
         config.style.mlp_bias),
      down(config.style.inner_width_for(config.width), config.width, config.style.mlp_bias),
      activation(config.style),
      head_width(config.style.head_width_for(config.width, config.heads)),
      layer(index),
      is_parallel_(config.style.parallel_residual) {}

Variable Block::forward_in_parallel(const Variable& x, const Pass& pass) const {
  const Variable y = add_branch(x, attend(attention_norm(x), pass), mix, pass);
  return add_branch(y, activation(up(mlp_norm(x))), down, pass);
}

Variable last_column(const Variable& x) {
  const Index time = x.shape()[1];
  return time > 1 ? slice(x, 1, time - 1, time) : x;
}

Variable Block::forward_last_only(const Variable& x, const Pass& pass) const {
  const Variable last = last_column(x);
  const Variable y = add_branch(last, last_column(attend(attention_norm(x), pass)), mix, pass);
  return add_branch(y, activation(up(mlp_norm(is_parallel_ ? last : y))), down, pass);
}

// [post_norm]
Variable Block::forward_post_norm(const Variable& x, const Pass& pass) const {
  const Variable y = attention_norm(add_branch(x, attend(x, pass), mix, pass));
  return mlp_norm(add_branch(y, activation(up(y)), down, pass));
}

Variable Stack::forward_post_norm(const Variable& tokens, const Pass& pass) const {
  Variable x = final_norm(pass.scheme.add_to_input(tokens, pass.positions));
  if (pass.random != nullptr) x = dropout(x, pass.dropout_rate, *pass.random);
  for (const Block& block : blocks) x = block.forward_post_norm(x, pass);
  return x;
}
// [post_norm]

std::vector<Parameter> Block::parameters() const {
  std::vector<Parameter> all;
  const auto add = [&](const char* name, const auto& part) {
    for (Parameter& parameter : part.parameters(message("h.", layer, ".", name))) {
      all.push_back(std::move(parameter));
    }
  };
  add("ln_1", attention_norm);
  add("attn.query", query);
  add("attn.key", key);
  add("attn.value", value);
  add("attn.c_proj", mix);
  add("ln_2", mlp_norm);
  add("mlp.c_fc", up);
  add("mlp.c_proj", down);
  add("mlp.act", activation);
  return all;
}

Stack::Stack(const TransformerConfig& config) : final_norm(config.width, config.style) {
  for (Index layer = 0; layer < config.layers; ++layer) blocks.emplace_back(config, layer);
}

std::vector<Parameter> Stack::parameters(const std::string& norm_name) const {
  std::vector<Parameter> all;
  for (const Block& block : blocks) {
    for (Parameter& parameter : block.parameters()) all.push_back(std::move(parameter));
  }
  for (Parameter& parameter : final_norm.parameters(norm_name)) all.push_back(std::move(parameter));
  return all;
}

}  // namespace ordo::detail
