# There are three components. `server` is all that is headless and `client` is the window, and each of those is also
# a Debian package. `library` is skerry::enemy, for other games to build on.
include(GNUInstallDirs)

# A library that is linked as a shared one comes in a package of its own, with its licence. These are compiled in.
function(skerry_install_licences component package)
  foreach(library IN LISTS ARGN)
    install(FILES /usr/share/doc/${library}/copyright RENAME ${library}.txt
            DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/${package}/licences COMPONENT ${component} OPTIONAL)
  endforeach()
endfunction()
set(compiled_in libboost1.74-dev libcli11-dev libflatbuffers-dev libfmt-dev nlohmann-json3-dev)

# The programs find their data by its place beside them, so neither folder can be moved.
install(TARGETS skerry-server skerry-relay skerry-lab skerry-bot DESTINATION bin COMPONENT server)
install(DIRECTORY data DESTINATION share/skerry COMPONENT server)
install(FILES packaging/skerry-server.service packaging/skerry-relay.service DESTINATION lib/systemd/system
        COMPONENT server)
# The container image is built without the manual.
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/skerry-server COMPONENT server OPTIONAL)
skerry_install_licences(server skerry-server ${compiled_in} libhwy-dev libspdlog-dev)
# Left to itself, CPack takes a lone component for none, and gives the server the client's name.
set(CPACK_COMPONENTS_ALL server)

if(SKERRY_WINDOW)
  list(APPEND CPACK_COMPONENTS_ALL client)
  install(TARGETS skerry DESTINATION bin COMPONENT client)
  skerry_install_licences(client skerry ${compiled_in} libimgui-dev)
  install(FILES packaging/skerry.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications COMPONENT client)
  install(FILES packaging/skerry.svg DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps
          COMPONENT client)
endif()

install(TARGETS skerry_enemy skerry_battle skerry_document skerry_world skerry_core EXPORT skerry COMPONENT library)
foreach(part IN ITEMS server/enemy server/document shared/world shared/core)
  install(DIRECTORY ${part}/ DESTINATION include/skerry/${part} COMPONENT library FILES_MATCHING PATTERN *.hpp)
endforeach()
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/skerry)
install(EXPORT skerry NAMESPACE skerry:: FILE skerry-targets.cmake DESTINATION ${package_dir} COMPONENT library)
install(FILES cmake/skerry-config.cmake DESTINATION ${package_dir} COMPONENT library)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Skerry project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "co-op action game for friends")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME skerry-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION
    "The dedicated server and its data, the relay, a headless player, and the\ntools for enemy files and captures.")
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/packaging/debian/)

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME skerry)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION
    "The game's window, which also opens skerry:// invites. Hosting from it\nneeds skerry-server.")
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS fonts-dejavu-core)
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS "skerry-server (= ${PROJECT_VERSION})")
include(CPack)
