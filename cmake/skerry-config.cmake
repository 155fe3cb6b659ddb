# This is what find_package(skerry) reads. It provides skerry::enemy.
include(CMakeFindDependencyMacro)
find_dependency(fmt CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/skerry-targets.cmake)
