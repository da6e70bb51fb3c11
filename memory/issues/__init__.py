"""Problems, the steps taken on them, and promises."""
