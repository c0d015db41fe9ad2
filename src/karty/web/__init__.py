"""This package serves games to the browser. Its only public interface is `karty serve`."""
