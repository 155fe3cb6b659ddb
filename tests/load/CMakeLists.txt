# scripts/bench-server and scripts/soak-horde run from here. Only their arithmetic is tested in CI.
find_program(PYTHON python3 REQUIRED)
add_custom_target(test-load)
add_test(NAME load/verdicts COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/verdicts_test.py)
