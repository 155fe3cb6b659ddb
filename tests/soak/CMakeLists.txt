find_package(CLI11 CONFIG REQUIRED)
skerry_library(soak PUBLIC skerry::bot skerry::host skerry::test_support)
add_executable(skerry-soak main.cpp)
target_link_libraries(skerry-soak PRIVATE skerry::soak CLI11::CLI11)
target_compile_options(skerry-soak PRIVATE -O0)

add_test(NAME soak/game COMMAND skerry-soak --minutes 4)
set_tests_properties(soak/game PROPERTIES TIMEOUT 900)
