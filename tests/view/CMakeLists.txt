if(NOT SKERRY_WINDOW)
  return()
endif()
find_package(SDL2 CONFIG REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)

skerry_tests(view skerry::view skerry::content skerry::test_harness SDL2::SDL2 PkgConfig::stb PkgConfig::Zstd)
add_dependencies(test-view skerry skerry-bot skerry-server skerry-lab)
