# Every program hides invites from what it prints and records, even one that is built without the network.
add_library(skerry_redaction STATIC redaction.cpp)
add_library(skerry::redaction ALIAS skerry_redaction)
target_link_libraries(skerry_redaction PUBLIC skerry::text)
if(NOT SKERRY_NETWORK)
  return()
endif()

find_package(fmt CONFIG REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(ENet REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(Sodium REQUIRED IMPORTED_TARGET libsodium)

# Addresses, invites and keys are a target of their own, because the relay needs them and the rest needs the relay.
set(basics address.cpp invite.cpp secure/crypto.cpp secure/identity.cpp)
add_library(skerry_net_basics STATIC ${basics})
add_library(skerry::net_basics ALIAS skerry_net_basics)
target_link_libraries(skerry_net_basics PUBLIC skerry::platform skerry::redaction skerry::text
                      PRIVATE PkgConfig::Sodium)

list(JOIN basics "|" basics_pattern)
skerry_library(net EXCLUDE "^(redaction.cpp|${basics_pattern})$"
  PUBLIC skerry::net_basics skerry::relay
  PRIVATE skerry::proto fmt::fmt Threads::Threads PkgConfig::ENet PkgConfig::Sodium ${CMAKE_DL_LIBS})
# The hook is the platform's code, but only a program that uses ENet may contain it.
if(WIN32)
  target_sources(skerry_net PRIVATE ../platform/windows/enet_hook.cpp)
else()
  target_sources(skerry_net PRIVATE ../platform/posix/enet_hook.cpp)
endif()
