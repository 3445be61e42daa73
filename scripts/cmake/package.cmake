set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "Rainshot maintainers <maintainers@users.noreply.rainshot.example>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Ray tracer for rain on a window")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Simulates rain on a pane and refracts a photograph, panorama or movie through
it. Writes movies, image sequences, masks and a table of every drop.")
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)  # For the labels of contact sheets.
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# The viewer is a package of its own, so that a farm's nodes need no display libraries.
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME rainshot)
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS rainshot-viewer)
set(CPACK_DEBIAN_VIEWER_PACKAGE_DEPENDS "rainshot (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_VIEWER_DESCRIPTION "The window that `rainshot view` opens.")
include(CPack)
