# Adds each folder that matches a pattern and has a CMakeLists.txt.
function(skerry_add_parts)
  foreach(pattern IN LISTS ARGN)
    file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${pattern}/CMakeLists.txt)
    foreach(list IN LISTS lists)
      cmake_path(GET list PARENT_PATH folder)
      add_subdirectory(${folder})
    endforeach()
  endforeach()
endfunction()

# Compiled by itself, a source spends most of its time on the standard library's headers.
if(SKERRY_PRECOMPILE)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(skerry_standard_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
  target_precompile_headers(skerry_standard_headers PRIVATE <algorithm> <array> <chrono> <filesystem> <fstream>
                            <functional> <map> <memory> <optional> <span> <string> <variant> <vector>)
endif()

# skerry_library(NAME [COLD | STARTUP] [EXCLUDE regex] [PUBLIC deps...] [PRIVATE deps...])
# Makes skerry::NAME from every source under this folder, except main.cpp and those that match EXCLUDE.
# COLD is for code that runs once or seldom, which a preset may optimise less so as to build sooner.
# STARTUP is cold too, but every test of a real program runs it, so it is too slow at -O0 under the sanitizers.
function(skerry_library name)
  cmake_parse_arguments(ARG "COLD;STARTUP" "EXCLUDE" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(FILTER sources EXCLUDE REGEX "(^|/)main\\.cpp$")
  if(ARG_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX ${ARG_EXCLUDE})
  endif()
  add_library(skerry_${name} STATIC ${sources})
  add_library(skerry::${name} ALIAS skerry_${name})
  set_target_properties(skerry_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(skerry_${name} PUBLIC cxx_std_20)
  target_include_directories(skerry_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/skerry>)
  target_link_libraries(skerry_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  if(SKERRY_PRECOMPILE)
    target_precompile_headers(skerry_${name} REUSE_FROM skerry_standard_headers)
  endif()
  if(ARG_COLD)
    target_compile_options(skerry_${name} PRIVATE ${SKERRY_COLD_FLAGS})
  elseif(ARG_STARTUP)
    target_compile_options(skerry_${name} PRIVATE $<$<CONFIG:Release>:${SKERRY_COLD_FLAGS}>)
  endif()
endfunction()

add_custom_target(programs)

# skerry_program(NAME deps...) makes one of the `programs` from this folder's main.cpp.
function(skerry_program name)
  add_executable(${name} main.cpp ${SKERRY_PROGRAM_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARGN})
  # A main only describes a command line, which is parsed once.
  target_compile_options(${name} PRIVATE -O0)
  add_dependencies(programs ${name})
endfunction()

# skerry_tests(NAME deps...)
# Makes test-NAME from this folder's sources. Each *_test.cpp is one CTest test, so files run side by side.
function(skerry_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test-${name} ${sources})
  target_link_libraries(test-${name} PRIVATE skerry::test_support ${ARGN})
  # Test bodies are long and run once: optimising them costs more than it saves.
  target_compile_options(test-${name} PRIVATE -O0)
  set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM stem)
    string(REGEX REPLACE "_test$" "" topic ${stem})
    add_test(NAME ${name}/${topic} COMMAND test-${name} --source-file=*/${stem}.cpp)
    set_tests_properties(${name}/${topic} PROPERTIES
      TIMEOUT 600 SKIP_RETURN_CODE 77 FAIL_REGULAR_EXPRESSION "test cases: +0 \\|")
  endforeach()
endfunction()
