#include "checkpoints.hpp"

#include <numeric>
#include <ordo/model_folder.hpp>

namespace ordo::workbench {

void write_tensors(const std::string& path, const std::vector<TensorInfo>& tensors) {
  detail::SafetensorsWriter writer(path, tensors, Json::object({{"origin", "a test"}}));
  for (const TensorInfo& tensor : tensors) {
    if (detail::is_float_dtype(tensor.dtype)) {
      std::vector<float> values(tensor.element_count());
      std::iota(values.begin(), values.end(), 0.0F);
      writer.write_floats(values);
    } else {
      writer.write_bytes(std::vector(tensor.byte_count(), std::byte{7}));
    }
  }
  writer.finish();
}

void write_checkpoint(const std::string& folder, const std::string& config,
                      const std::vector<TensorInfo>& tensors) {
  detail::write_file(folder + "/config.json", config);
  write_tensors(folder + "/model.safetensors", tensors);
}

void write_bert(const std::string& folder, const std::string& dtype) {
  write_checkpoint(folder, R"({"model_type":"bert","hidden_size":1,"max_position_embeddings":2})",
                   {{kTextTable, dtype, {2, 1}}, {"pooler.dense.weight", "F32", {3, 5}}});
}

void write_vision(const std::string& folder, const std::string& type, Index prefix) {
  const Json config = Json::object(
      {{"model_type", type}, {"hidden_size", 1}, {"image_size", 32}, {"patch_size", 16}});
  write_checkpoint(folder, config.dump(), {{kImageTable, "F32", {1, prefix + 4, 1}}});
}

void write_decoder(const std::string& folder, Index vocabulary, Index context,
                   const std::string& scheme) {
  const DecoderConfig config{vocabulary, context, 1, 2, 8};
  Random random(1);
  const auto positions = basic_schemes().make(scheme, config.scheme_setup(), random);
  save_decoder({config, positions, random}, folder);
}

Tensor floats_of(const std::string& folder, const std::string& name) {
  const auto weights = detail::Safetensors::open_folder(folder);
  Tensor values = Tensor::uninitialized(weights.at(name).shape);
  weights.read_floats(name, values.values());
  return values;
}

std::vector<std::byte> bytes_of(const std::string& folder, const std::string& name) {
  const auto weights = detail::Safetensors::open_folder(folder);
  std::vector<std::byte> bytes(weights.at(name).byte_count());
  weights.read_bytes(name, bytes);
  return bytes;
}

std::string setting(const std::string& path, const std::string& key) {
  return Json::read(path).at(key).dump();
}

}  // namespace ordo::workbench
