"""Guns, streams and the parts that they meet: forecasts, and placing a part so that it works."""
