# ordo_options: the flags that every file is compiled with, a learner's included.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_library(ordo_options INTERFACE)
target_compile_features(ordo_options INTERFACE cxx_std_20)
target_compile_options(ordo_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow
  # Options structs are filled by name, and the fields left out keep their defaults.
  -Wno-missing-field-initializers
  # These let loops with sqrt or a comparison be vectorised. Unlike -ffast-math, they keep NaN,
  # infinity and the order of sums.
  -fno-math-errno -fno-trapping-math -fopenmp-simd
  # The hot loops ask for vectorisation by name, so -O3 would only lengthen the learner's wait.
  $<$<CONFIG:Release>:-O2>
  # Clang warns of each such loop that it leaves scalar: a few, or under a sanitizer all of them.
  $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>
  # GCC 12 sees faults that aren't there inside std::vector and std::string.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-free-nonheap-object -Wno-restrict>)

# Without this a prefetch for writing is one for reading, and the store still waits for another core
# to give up its copy. It can't go in ORDO_AVX2: a learner's answer may spell that target out.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(ordo_options INTERFACE -mprfchw)
endif()

# Every check is a link, and mold takes a fraction of the usual linker's time.
if(ORDO_COURSE AND NOT CMAKE_CROSSCOMPILING)
  find_program(ORDO_MOLD ld.mold)
  if(ORDO_MOLD)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=mold ORDO_LINKS_WITH_MOLD)
  endif()
  if(ORDO_MOLD AND ORDO_LINKS_WITH_MOLD)
    target_link_options(ordo_options INTERFACE -fuse-ld=mold)
  endif()
endif()

if(ORDO_WERROR)
  target_compile_options(ordo_options INTERFACE -Werror)
endif()

if(ORDO_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(ordo_options INTERFACE ${sanitizers} -g1 -O1 -fno-omit-frame-pointer)
  target_link_options(ordo_options INTERFACE ${sanitizers})
  target_compile_definitions(ordo_options INTERFACE ORDO_SANITIZE)
endif()

if(ORDO_OPENMP)
  find_package(OpenMP COMPONENTS CXX)
endif()
if(ORDO_OPENMP AND OpenMP_CXX_FOUND)
  target_link_libraries(ordo_options INTERFACE OpenMP::OpenMP_CXX)
else()
  target_compile_options(ordo_options INTERFACE -Wno-unknown-pragmas)
endif()
