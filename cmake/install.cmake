# Two components, each of which is also a Debian package: `server` is all that is headless, `client` the window.
include(GNUInstallDirs)

# The programs find their data by its place beside them, so neither folder can be moved.
install(TARGETS skerry-server skerry-lab skerry-bot DESTINATION bin COMPONENT server)
install(DIRECTORY data DESTINATION share/skerry COMPONENT server)
install(FILES packaging/skerry-server.service DESTINATION lib/systemd/system COMPONENT server)
# The container image is built without the manual.
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/skerry-server COMPONENT server OPTIONAL)
# Left to itself, CPack takes a lone component for none, and gives the server the client's name.
set(CPACK_COMPONENTS_ALL server)

if(SKERRY_WINDOW)
  list(APPEND CPACK_COMPONENTS_ALL client)
  install(TARGETS skerry DESTINATION bin COMPONENT client)
  install(FILES packaging/skerry.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications COMPONENT client)
  install(FILES packaging/skerry.svg DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps
          COMPONENT client)
endif()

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
    "The dedicated server and its data, a headless player, and the tools for\nenemy files and captures.")
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/packaging/debian/)

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME skerry)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION
    "The game's window, which also opens skerry:// invites. Hosting from it\nneeds skerry-server.")
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS fonts-dejavu-core)
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS "skerry-server (= ${PROJECT_VERSION})")
include(CPack)
