# This is what find_package(skerry) reads. It provides skerry::enemy.
include(CMakeFindDependencyMacro)
find_dependency(fmt CONFIG)
find_dependency(hwy CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/skerry-targets.cmake)
