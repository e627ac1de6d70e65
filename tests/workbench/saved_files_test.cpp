// Text files as Windows and editors save them, and as a shell hands them over.
#include <filesystem>

#include "../tokenizer/tiny_tokenizer.hpp"
#include "checkpoints.hpp"

namespace ordo::workbench {
namespace {

namespace fs = std::filesystem;
using detail::read_file;
using detail::write_file;

/// With a byte order mark, CRLF, and no end to its last line.
std::string as_notepad_saves(std::string text) {
  if (text.ends_with('\n')) text.pop_back();
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : text) saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  return saved;
}

/// `clean` is a model with an index of one shard, and a tokenizer in three files.
struct Saved : Sandbox {
  Saved() {
    write_decoder("clean", tiny_tokenizer::kSize, 8);
    fs::rename("clean/model.safetensors", "clean/a.safetensors");
    write_json("model.safetensors.index.json",
               R"({"weight_map":{"transformer.wpe.weight":"a.safetensors"}})");
    write_json("vocab.json", tiny_tokenizer::tokens().dump());
    write_json("added_tokens.json", Json::object({{"and", tiny_tokenizer::kEnd + 1}}).dump());
    std::string merges = "#version: 0.2\n";
    for (const std::string& merge : tiny_tokenizer::kMerges) merges += merge + "\n";
    write_file("clean/merges.txt", merges);
  }

  static void write_json(const std::string& name, const std::string& text) {
    write_file("clean/" + name, Json::parse(text, name).dump(2) + "\n");
  }

  static Words text_files(const std::string& folder) {
    Words paths;
    for (const auto& entry : fs::directory_iterator(folder)) {
      if (entry.path().extension() != ".safetensors") paths.push_back(entry.path());
    }
    return paths;
  }

  /// What three commands make of the model.
  static Words results(const std::string& model) {
    json_of("resize " + model + " --length 16 --force --out longer");
    return {json_of("eval " + model + " --text text.txt").dump(), json_of("probe " + model).dump(),
            read_file("longer/config.json"), read_file("longer/a.safetensors")};
  }

  static void expect_same_from_windows() {
    fs::remove_all("windows");
    fs::copy("clean", "windows");
    for (const std::string& path : text_files("windows")) {
      write_file(path, as_notepad_saves(read_file(path)));
    }
    CHECK((results("windows") == results("clean")));
  }
};

}  // namespace

TEST_CASE_FIXTURE(Sandbox, "a text trains to the same bits however it was saved or handed over") {
  const std::string text = read_file("text.txt") + ".\n";
  write_file("text.txt", text);
  write_file("windows.txt", as_notepad_saves(text));
  const Json clean = json_of(train("--out clean"));
  const Json windows = json_of(train("--out windows --text windows.txt"));
  CHECK((weights_in("windows") == weights_in("clean")));
  CHECK(windows.at("val_loss").dump() == clean.at("val_loss").dump());

  Words piped = command(train("--out piped --text /dev/stdin"));
  piped.insert(piped.begin(), {"sh", "-c", R"(cat text.txt | "$@")", "sh"});
  REQUIRE(detail::run_program(piped).exit_code == 0);
  CHECK((weights_in("piped") == weights_in("clean")));
}

TEST_CASE_FIXTURE(Saved, "a model's text files give the same bits however they were saved") {
  expect_same_from_windows();
  write_json("tokenizer.json", tiny_tokenizer::whole_file());
  expect_same_from_windows();
}

TEST_CASE_FIXTURE(Saved, "UTF-16 is named, in whichever file it is") {
  Words paths = text_files("clean");
  paths.emplace_back("text.txt");
  for (const std::string& path : paths) {
    const std::string sound = read_file(path);
    for (const char* utf16 : {"\xFF\xFE{\0}\0", "\xFE\xFF\0{\0}"}) {
      write_file(path, {utf16, 6});
      expect_refusal("eval clean --text text.txt", {path, "is UTF-16", "save it as UTF-8"});
    }
    write_file(path, sound);
  }
}

TEST_CASE_FIXTURE(Sandbox, "a folder or a file over the limit is no text") {
  expect_refusal(train("--text ."), {"'.'", "directory"});
  fs::resize_file("text.txt", 1'000'000'001);
  expect_refusal(train("--out m"), {"text.txt", "1,000,000,000 bytes"});
}

}  // namespace ordo::workbench
