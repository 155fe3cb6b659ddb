cmake_minimum_required(VERSION 3.25)
project(duel LANGUAGES CXX)

find_package(skerry CONFIG REQUIRED)
add_executable(duel main.cpp)
target_link_libraries(duel PRIVATE skerry::enemy)
