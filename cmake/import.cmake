# Declares the imported target chess_count::NAME. Both the build tree and the installed package use
# this.
function(chess_count_import name type scope library import soname include_dir static_needs)
  set(target chess_count::${name})
  add_library(${target} ${type} IMPORTED ${scope})
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION "${library}" INTERFACE_INCLUDE_DIRECTORIES "${include_dir}")
  # Both libraries define chess_count. CMake stops if a target links two libraries that disagree on
  # this property, and its message shows the property's name.
  set(rule LINK_EITHER_CHESS_COUNT_CORE_OR_THE_FULL_LIBRARY_BUT_NOT_BOTH)
  set_target_properties(${target} PROPERTIES
    COMPATIBLE_INTERFACE_STRING ${rule} INTERFACE_${rule} ${name})
  if(type STREQUAL "STATIC")
    set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES "${static_needs}")
  elseif(WIN32)
    set_target_properties(${target} PROPERTIES IMPORTED_IMPLIB "${import}")
  else()
    set_target_properties(${target} PROPERTIES IMPORTED_SONAME "${soname}")
  endif()
endfunction()
