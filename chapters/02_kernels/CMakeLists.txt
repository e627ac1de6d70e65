ordo_chapter(
  USES 01_tensor
  SOURCES
    cpu.cpp parallel.cpp vector.cpp matrices/copy.cpp matrices/matmul.cpp
    threads/scheduler.cpp threads/team.cpp threads/team_size.cpp
  COURSE_SOURCES lab/cache.cpp lab/exponentials.cpp ladder.cpp lab/peak.cpp lab/whole_program.cpp
  EXERCISES
    cache_lines:question
    add_scaled:build:avx2
    dot:build:avx2
    sum_of_squares:build:openmp
    roofline:question
    product:project:avx2)

ordo_fast_path(product
  SOURCES
    tuned/block.cpp tuned/multiply.cpp tuned/pack.cpp tuned/share.cpp tuned/thin_product.cpp
    tuned/vector_tile.cpp
  PLAIN tuned/untuned.cpp
  AROUND 02_kernels/product)
