skerry_library(soak PUBLIC skerry::bot skerry::host skerry::test_harness)
add_executable(skerry-soak main.cpp)
target_link_libraries(skerry-soak PRIVATE skerry::soak skerry::cli)
target_compile_options(skerry-soak PRIVATE -O0)
add_custom_target(test-soak DEPENDS skerry-soak)

add_test(NAME soak/game COMMAND skerry-soak --minutes 4)
set_tests_properties(soak/game PROPERTIES TIMEOUT 900)
