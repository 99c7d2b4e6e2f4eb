*(.text.*nightdrive6raster*)
