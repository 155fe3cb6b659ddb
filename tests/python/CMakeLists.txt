# The first python3 on PATH may be one that does not see the system's packages.
function(skerry_imports_flatbuffers accepted python)
  execute_process(COMMAND ${python} -c "import flatbuffers" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${accepted} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(PYTHON_WITH_FLATBUFFERS python3 VALIDATOR skerry_imports_flatbuffers REQUIRED)
find_package(FlatBuffers CONFIG REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated/python)
file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/*.fbs)
add_custom_command(
  OUTPUT ${generated}/stamp
  COMMAND flatbuffers::flatc --python --gen-object-api -o ${generated} ${schemas}
  COMMAND ${CMAKE_COMMAND} -E touch ${generated}/stamp
  DEPENDS ${schemas}
  COMMENT "Generating Python from the schemas")
add_custom_target(test-python ALL DEPENDS ${generated}/stamp skerry-server)

add_test(NAME python/client
  COMMAND ${PYTHON_WITH_FLATBUFFERS} -B ${CMAKE_CURRENT_SOURCE_DIR}/client_test.py --verbose)
set_tests_properties(python/client PROPERTIES
  TIMEOUT 600
  ENVIRONMENT PYTHONPATH=${generated}
  ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
