/// @file
/// Tiny checkpoints in the forms that transformers saves.
#pragma once

#include <ordo/detail/safetensors.hpp>
#include <ordo/tensor.hpp>

#include "sandbox.hpp"

namespace ordo::workbench {

using detail::TensorInfo;

inline constexpr const char* kTextTable = "embeddings.position_embeddings.weight";
inline constexpr const char* kImageTable = "embeddings.position_embeddings";

/// A float tensor counts up from 0, in reading order. Any other is all bytes of 7.
void write_tensors(const std::string& path, const std::vector<TensorInfo>& tensors);

/// A folder with that config and one file of those tensors.
void write_checkpoint(const std::string& folder, const std::string& config,
                      const std::vector<TensorInfo>& tensors);

/// A BERT with 2 positions and a width of 1, so that its table is (0, 1).
void write_bert(const std::string& folder, const std::string& dtype = "F32");

/// A vision model of width 1 with 2 x 2 patches of 16 pixels, after `prefix` rows.
void write_vision(const std::string& folder, const std::string& type = "vit", Index prefix = 1);

/// An untrained decoder of width 8, as save_decoder() writes it.
void write_decoder(const std::string& folder, Index vocabulary, Index context,
                   const std::string& scheme = "learned");

Tensor floats_of(const std::string& folder, const std::string& name);
std::vector<std::byte> bytes_of(const std::string& folder, const std::string& name);

/// One key of a JSON file, as JSON text.
std::string setting(const std::string& path, const std::string& key);

}  // namespace ordo::workbench
