add_test(NAME launcher COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/launcher_test.sh)

# These tests run the compiler and what it makes, in a workspace of their own.
ordo_suite(runner
  SOURCES check_test.cpp guide_test.cpp handout_test.cpp mine_test.cpp mishaps_test.cpp
    verify_test.cpp workspace.cpp
  USES runner_core)
add_dependencies(test_runner ordo_runner)
set_tests_properties(runner PROPERTIES COST 100)  # It is long, so start it early.
