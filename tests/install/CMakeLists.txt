skerry_tests(install)
add_dependencies(test-install skerry-server skerry-relay skerry-lab skerry-bot)
if(SKERRY_WINDOW)
  add_dependencies(test-install skerry)
endif()
target_compile_definitions(test-install PRIVATE
  SKERRY_CMAKE="${CMAKE_COMMAND}" SKERRY_BUILD_TREE="${PROJECT_BINARY_DIR}" SKERRY_WINDOW=$<BOOL:${SKERRY_WINDOW}>)
