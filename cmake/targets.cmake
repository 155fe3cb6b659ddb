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

# skerry_library(NAME [PUBLIC deps...] [PRIVATE deps...])
# Makes skerry::NAME from every source under this folder except main.cpp.
function(skerry_library name)
  cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(skerry_${name} STATIC ${sources})
  add_library(skerry::${name} ALIAS skerry_${name})
  target_include_directories(skerry_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(skerry_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

add_custom_target(programs)

# skerry_program(NAME deps...) makes one of the `programs` from this folder's main.cpp.
function(skerry_program name)
  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN})
  # CLI11 is slow to optimise, and a command line is parsed once.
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
