cmake_minimum_required(VERSION 3.25)
project(skerry VERSION 0.1.0 LANGUAGES CXX)

option(SKERRY_WINDOW "Build the SDL2 client" ON)
option(SKERRY_TESTS "Build the tests" OFF)
option(SKERRY_WERROR "Treat warnings as errors" OFF)
option(SKERRY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SKERRY_VALIDATE "Check the whole world's invariants after every tick" OFF)

include(cmake/compiler.cmake)
include(cmake/targets.cmake)
find_package(PkgConfig REQUIRED)

# Programs look for their data in ../share/skerry/data, in a build tree as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/skerry)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/data ${PROJECT_BINARY_DIR}/share/skerry/data SYMBOLIC)

skerry_add_parts(proto shared/* server/* client/link client/bot)
if(SKERRY_WINDOW)
  skerry_add_parts(client/view)
endif()
include(cmake/install.cmake)
if(SKERRY_TESTS)
  enable_testing()
  find_package(doctest CONFIG REQUIRED)
  skerry_add_parts(tests/*)
else()
  skerry_add_parts(tests/bench)
endif()
