"""Force lists, and the intelligence that is answered from them: P16, P17 and P21 to P26."""
