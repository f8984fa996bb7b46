"""Guns, streams and the parts that they meet: forecasts, and placing a part so that it works.

Other packages import these modules on first use, to keep them out of start-up.
"""
