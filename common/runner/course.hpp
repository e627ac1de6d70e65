/// @file
/// The course as CMake describes it in manifest.txt (see common/cmake/Manifest.cmake).
#pragma once

#include "text.hpp"

namespace ordo::runner {

/// All that a program is linked from.
struct Kit {
  Strings targets;  ///< Building these makes the objects.
  Strings objects;
  Strings libraries;
};

struct Exercise {
  std::string id;  ///< `chapter/stem`
  std::string chapter;
  std::string stem;
  std::string kind;   ///< build, question or bug
  std::string needs;  ///< avx2, openmp or nothing
  Strings flags;
  std::string solution_object;
  Kit kit;  ///< Its check, less the exercise's own file. Empty until it has a test.

  /// Its file in a folder that is laid out like exercises/.
  std::string file_in(const std::string& folder) const { return folder + "/" + id + ".cpp"; }
  /// What its check needs and doesn't find here, in words; or nothing.
  std::string lacks() const;
  bool runs_here() const { return lacks().empty(); }
};
using Selection = std::vector<const Exercise*>;

/// A demo, or the workbench.
struct Program {
  std::string target;
  std::string file;
  Kit kit;
};

struct Course {
  std::string root;
  std::string build_folder;
  /// Holds exercises/ and .ordo/. It is the root, unless a test sets ORDO_WORKSPACE.
  std::string workspace;
  Strings launcher;  ///< Such as ccache.
  Strings emulator;  ///< In a cross-build, what runs the programs that the compiler makes.
  Strings compiler;
  std::string pooled_storage;
  std::string unpooled_storage;
  Strings chapters;
  std::vector<Exercise> exercises;
  std::vector<Program> programs;

  static Course load();

  std::string exercises_folder() const { return workspace + "/exercises"; }
  std::string learner_file(const Exercise& exercise) const;
  std::string tasks_file(const Exercise& exercise) const;
  std::string solution_file(const Exercise& exercise) const;
  std::string stub_file(const Exercise& exercise) const;
  /// Whether the learner's file is still the starting file.
  bool is_untouched(const Exercise& exercise) const;

  /// A chapter's folder name, from that name or its number. @throws InvalidArgument
  std::string find_chapter(const std::string& name) const;
  /// An exercise, from its id, its stem or its file. @throws InvalidArgument
  const Exercise& find_exercise(const std::string& name) const;
  /// The named exercises and chapters, in course order. No names means all.
  Selection select(const Strings& names = {}) const;

  /// Brings CMake targets up to date. @throws Error if the course's own code doesn't build.
  void build(Strings targets) const;
};

}  // namespace ordo::runner
