/// @file
/// A stack of blocks, GPT-2's by default, which takes vectors and doesn't care what they stand for.
#pragma once

#include <bitset>
#include <ordo/attention.hpp>
#include <ordo/position_scheme.hpp>
#include <ordo/random.hpp>

namespace ordo {

namespace detail {
struct EncoderParts;
struct Stack;
}  // namespace detail

/// Where the tokens of a batch stand. Both grids are [batch, time], or empty for the default.
struct Layout {
  Positions positions{};  ///< By default 0, 1, 2, ..., after whatever a cache holds.
  Ids documents{};        ///< As in Mask. By default one document and no padding.
};

/// One layer's keys and values, both [batch, time, key heads, head width].
struct KeysAndValues {
  Variable keys;
  Variable values;
};

/// A memory of earlier tokens, so that a forward pass can take only the new ones.
class AttentionCache {
 public:
  virtual ~AttentionCache() = default;

  /// How many tokens of each sequence it holds.
  virtual Index length() const = 0;
  /// Called once a pass, before any layer. Returns the layout of the old and new tokens together.
  virtual Layout extend_layout(const Layout& fresh) = 0;
  /// Called once a layer, with rotated keys. Returns those of the old and new tokens together.
  virtual KeysAndValues extend(Index layer, const KeysAndValues& fresh) = 0;
};

/// Sees what one layer gives to attention. attention_weights() takes the same three.
using AttentionObserver = std::function<void(
    Index layer, const Variable& queries, const Variable& keys, const AttentionOptions& options)>;

/// The extras of one forward pass.
struct ForwardOptions {
  Layout layout{};
  Random* dropout = nullptr;        ///< Dropout is on only while this is set.
  AttentionCache* cache = nullptr;  ///< Extended by the new tokens.
  AttentionObserver observer{};
  /// Whether the result has a time of 1, the last token's. That spares the last block most of its
  /// work. The cache and the observer still get every token.
  bool last_only = false;
};

/// The function between the two layers of a feed-forward network. All but the first are named as
/// in transformers, and compute what they do there.
enum class ActivationKind {
  gelu_tanh,  ///< GPT-2's, which transformers calls `gelu_new`: chapter 3's gelu().
  gelu,       ///< The exact GELU.
  gelu_10,
  quick_gelu,
  silu,
  mish,
  hardswish,
  relu,
  relu2,
  relu6,
  leaky_relu,
  prelu,  ///< Each block learns its slope below zero.
  xielu,  ///< Each block learns two factors.
  sigmoid,
  tanh,
  laplace,
  sqrtsoftplus,
  linear,
};

/// How a block normalises a vector.
enum class NormKind {
  layer,  ///< To mean 0 and variance 1, with a gain and a bias.
  rms,    ///< To a mean square of 1, with a gain alone.
};

/// RMS norm, the gate, grouped keys, and RoPE as a real model states it. Chapter 17 writes them, so
/// a block or a loader is handed them.
struct ModernParts;
/// The only ones that there are.
const ModernParts* modern_parts();

/// How a model's blocks differ from GPT-2's, which the defaults describe.
struct BlockStyle {
  ActivationKind activation = ActivationKind::gelu_tanh;
  Index inner_width = 0;  ///< Of the feed-forward network; 0 means four times the model's width.
  float epsilon = 1e-5F;  ///< Of every norm.
  bool scale_by_head_width = true;  ///< Whether scores are divided by the root of the head width.
  bool scale_by_layer = false;      ///< Whether those of block `n` are also divided by `n + 1`.
  NormKind norm = NormKind::layer;
  /// Whether the activation's result is multiplied by a second projection of its input.
  bool gated = false;
  /// Each serves heads / key_heads neighbouring query heads; 0 means as many as there are heads.
  Index key_heads = 0;
  Index head_width = 0;     ///< 0 means the model's width over its heads.
  bool head_norms = false;  ///< Whether each head's query and key is normalised before it turns.
  bool qkv_bias = true;     ///< Whether the layers that make queries, keys and values have a bias.
  bool mix_bias = true;     ///< Whether attention's last layer has one.
  bool mlp_bias = true;     ///< Whether the feed-forward network's layers have one.
  /// Whether both branches read the block's input, where GPT-2's second reads the first's result.
  bool parallel_residual = false;
  Index window = 0;                ///< As in AttentionOptions.
  std::bitset<256> full_layers{};  ///< The blocks that have no window, whatever `window` is.
  /// modern_parts(), in a style that has RMS norm, a gate or grouped keys.
  const ModernParts* parts = nullptr;

  Index inner_width_for(Index width) const { return inner_width > 0 ? inner_width : 4 * width; }
  Index key_heads_for(Index heads) const { return key_heads > 0 ? key_heads : heads; }
  Index head_width_for(Index width, Index heads) const {
    return head_width > 0 ? head_width : width / heads;
  }
  Index window_for(Index layer) const {
    return layer < std::ssize(full_layers) && full_layers[layer] ? 0 : window;
  }
  bool operator==(const BlockStyle&) const = default;
};

/// Llama's block: RMS norm, a gated SiLU, no biases, and modern_parts().
BlockStyle llama_style();

/// The size of a stack.
struct TransformerConfig {
  Index layers = 4;
  Index heads = 4;
  Index width = 128;
  float dropout = 0;   ///< On the input and on each residual branch; not on attention's weights.
  bool causal = true;  ///< Whether a token sees only itself and those before it.
  BlockStyle style{};
  /// BERT's order: the stream is normalised at the start and after each branch has added to it.
  bool post_norm = false;

  /// @throws InvalidArgument unless the sizes are positive, the heads divide the width or have
  /// their own, the key heads divide the heads, the dropout is from 0 to below 1, the style's
  /// numbers are finite and not negative, it has the parts that it needs, and its residual
  /// isn't both parallel and post-norm.
  void check() const;
};

/// Pre-norm blocks and a final norm, or a first norm and post-norm blocks. Copies share their
/// weights.
class Transformer {
 public:
  /// GPT-2's initial values. @throws InvalidArgument as TransformerConfig::check().
  Transformer(const TransformerConfig& config, Random& random) : Transformer(config, &random) {}

  /// Lets `scheme` act at its three points, and returns the same shape, or its last column.
  /// @param tokens [batch, time, width], with no positions added yet
  /// @param scheme how the blocks learn of order
  /// @param options layout, dropout, cache, observer, and whether only the last column is wanted
  Variable forward(const Variable& tokens, const PositionScheme& scheme,
                   const ForwardOptions& options = {}) const;

  /// Named as in GPT-2, such as `h.0.ln_1.weight`, except that its `attn.c_attn` is three layers
  /// here: `attn.query`, `attn.key` and `attn.value`. A gated `mlp.c_fc` is twice as wide, with the
  /// gate's columns first. A post-norm stack has `ln_in` for `ln_f`.
  std::vector<Parameter> parameters() const;

 private:
  friend class Decoder;
  friend struct detail::EncoderParts;
  /// With no `random`, the matrices are left for a loader to fill.
  Transformer(const TransformerConfig& config, Random* random);

  TransformerConfig config_;
  std::shared_ptr<const detail::Stack> stack_;
};

}  // namespace ordo
