"""`explorer site`: the app and the lessons as a static JupyterLite site."""
