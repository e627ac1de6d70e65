/// @file
/// One layer of the transformer, and a stack of them. What they compute is the project
/// `08_decoder/decoder`.
#pragma once

#include <ordo/detail/block_layers.hpp>
#include <ordo/detail/pass.hpp>
#include <ordo/operations.hpp>

namespace ordo::detail {

/// [batch, time, heads * head_width] to [batch, time, heads, head_width].
Variable split_heads(const Variable& x, Index head_width);
/// The reverse.
Variable merge_heads(const Variable& x);

/// [batch, time, width] to [batch, 1, width].
Variable last_column(const Variable& x);

/// `stream + out(branch)`, with the pass's dropout on the second term.
Variable add_branch(const Variable& stream, const Variable& branch, const Linear& out,
                    const Pass& pass);

/// Attention, in which tokens talk, then a feed-forward network, in which each thinks alone.
struct Block {
  // [block]
  Norm attention_norm;
  Linear query, key, value, mix;  // Each from d channels to d.
  Norm mlp_norm;
  Linear up, down;        // From d channels to 4d, and back.
  Activation activation;  // GELU, in GPT-2.
  Index head_width;
  Index layer;  // Its place in the stack, from 0.
  // [block]

  /// Its matrices are left for Stack::randomise() or a loader to fill.
  Block(const TransformerConfig& config, Index index);

  /// [batch, time, width] to the same, or to its last column if the pass needs no more. This is the
  /// one way in, so that another order of the same parts needs no change to the project's file.
  Variable operator()(const Variable& x, const Pass& pass) const {
    if (pass.needs_last_only(layer) && x.shape()[1] > 1) return forward_last_only(x, pass);
    return is_parallel_ ? forward_in_parallel(x, pass) : forward(x, pass);
  }

  /// BERT's order, in which each norm follows its branch and acts on the stream itself.
  Variable forward_post_norm(const Variable& x, const Pass& pass) const;

  /// The attention branch between its norm and `mix`.
  Variable attend(const Variable& x, const Pass& pass) const;
  std::vector<Parameter> parameters() const;

 private:
  Variable forward(const Variable& x, const Pass& pass) const;
  /// GPT-NeoX's order, in which both branches read `x`.
  Variable forward_in_parallel(const Variable& x, const Pass& pass) const;
  /// The last column of either's result. Only attention needs the other columns.
  Variable forward_last_only(const Variable& x, const Pass& pass) const;

  bool is_parallel_;
};

/// All that a Transformer holds.
struct Stack {
  std::vector<Block> blocks;
  Norm final_norm;

  /// Its matrices are left for randomise() or a loader to fill.
  explicit Stack(const TransformerConfig& config);

  /// [batch, time, width], with no positions added yet, to the same shape.
  Variable forward(const Variable& tokens, const Pass& pass) const;
  /// The same in BERT's order. Its last block ends with a norm, so `final_norm` comes first.
  Variable forward_post_norm(const Variable& tokens, const Pass& pass) const;
  /// Gives the matrices GPT-2's initial values.
  void randomise(Random& random) const;
  std::vector<Parameter> parameters(const std::string& norm_name = "ln_f") const;
};

}  // namespace ordo::detail
